import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { TmemError } from '../base/errors.ts'
import { RECORD_TYPES } from '../memories/index.ts'
import type { Db } from '../store/db.ts'
import { openStore } from '../store/open.ts'
import { lookup, TASK_TYPES } from './find/lookup.ts'
import { Replay } from './replay.ts'

type Run = [command: string, output: string, exitCode: number]

const FAILURE: Run = ['npm test', "Error: Cannot find module './generated/prices.js'", 1]
const MENDING: Run[] = [FAILURE, ['npm run generate', 'Wrote generated/prices.js', 0], ['npm test', '5 passed', 0]]

/** Plays two tiny sessions into a scratch store. Throws unless the first is stored, found, and told to the second. */
export async function tryMemory(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'tmem-'))
  let db: Db | undefined
  try {
    db = (await openStore(folder, RECORD_TYPES, 0, () => {})).db
    await play(db, folder, 'Test the price list', MENDING)
    const found = await lookup(db, { text: 'price list', kinds: TASK_TYPES, limit: 1 })
    const hints = await play(db, folder, 'Run the tests', [FAILURE])
    const fault = found.length === 0 ? 'could not find it again' : hints.includes('repair') ? '' : 'gave no hint'
    if (fault) throw new TmemError(`A scratch store took a task, but ${fault}`, 'Report this, with your Node’s version')
  } finally {
    db?.close()
    rmSync(folder, { recursive: true, force: true })
  }
}

/** Returns the kinds of the hints that it was given. A trajectory is the shortest log to write. */
async function play(db: Db, folder: string, prompt: string, runs: Run[]): Promise<string[]> {
  const steps = runs.flatMap(([command, output, exitCode]) => [
    { role: 'assistant', content: `\`\`\`bash\n${command}\n\`\`\`` },
    { role: 'user', content: `<returncode>${exitCode}</returncode>\n<output>\n${output}\n</output>` },
  ])
  const log = join(folder, 'trial.json')
  writeFileSync(log, JSON.stringify({ info: {}, messages: [{ role: 'user', content: prompt }, ...steps] }))
  return (await new Replay(db).play(log)).map(hint => hint.kind)
}
