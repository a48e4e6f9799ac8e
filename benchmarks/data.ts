import { existsSync, readdirSync } from 'node:fs'
import { basename, join } from 'node:path'

/** The folders named on the command line. Where `count` is given, what follows them is left to the caller. */
export function foldersFromArguments(usage: string, count?: number): string[] {
  const folders = process.argv.slice(2).slice(0, count)
  const missing = folders.find(folder => !existsSync(folder))
  if (folders.length >= (count ?? 1) && !missing) return folders
  console.error(
    `${missing ? `${missing} does not exist. ` : ''}Usage: node benchmarks/${basename(process.argv[1] ?? '')} ${usage}`,
  )
  process.exit(1)
}

/** One repository's logs or session folders, oldest first by the numbers in their names. */
export function logsIn(folder: string): string[] {
  return readdirSync(folder)
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .map(name => join(folder, name))
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN
}
