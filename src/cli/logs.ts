import { logsOfRepo } from '../app/capture.ts'
import { TmemError } from '../base/errors.ts'
import { findRepo } from '../git/git.ts'
import { worktreesOf } from '../git/tree.ts'
import { dshHome, newestLog } from '../sessions/discover.ts'
import { explain } from '../store/explain.ts'
import type { Io } from './io.ts'

/** The logs that were named, or else this repository's. */
export async function chosenLogs(io: Io, named: string[], otherwise: 'newest' | 'all'): Promise<string[]> {
  if (named.length > 0) return named
  const repo = await findRepo(io.cwd)
  const { logs, notes } = await logsOfRepo({ repo })
  if (logs.length === 0) {
    throw new TmemError(
      notes[0]?.replace(/\.$/, '') ?? `No DSH session of ${repo.root} was found under ${dshHome()}`,
      'Name a log, or set DSH_HOME',
    )
  }
  for (const note of notes) io.note(note)
  return otherwise === 'all' ? logs : [(await newestLog(await worktreesOf(repo))) ?? logs.slice(-1)].flat()
}

/** A log that cannot be read is reported, and the others are still read. */
export async function forEachLog(io: Io, logs: string[], read: (log: string) => Promise<unknown>): Promise<void> {
  for (const log of logs) await read(log).catch(error => io.fail(explain(error)))
}
