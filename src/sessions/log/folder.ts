import { readdirSync } from 'node:fs'
import { join } from 'node:path'

const LOG_NAME = /^session(?:\.v([1-9]\d*))?\.jsonl(?:\.zstd)?$/

/** A resumed session is rewritten whole in the newest format, so only the highest generation counts. */
export async function currentLog(sessionFolder: string): Promise<string | undefined> {
  const generation = (name: string): number => Number(LOG_NAME.exec(name)?.[1] ?? 0)
  const names = readdirSync(sessionFolder).filter(name => LOG_NAME.test(name))
  const name = names.sort((a, b) => generation(a) - generation(b) || a.length - b.length).at(-1)
  return name && join(sessionFolder, name)
}
