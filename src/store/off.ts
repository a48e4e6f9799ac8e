import { appendFileSync, existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { TmemError } from '../base/errors.ts'
import { phrase } from '../base/phrases.ts'
import type { Repo } from '../git/git.ts'
import { readIfThere } from './files.ts'

/** The switch is a file, so that it works with a store that is locked, damaged or not there yet. */

export function privateFolder({ commonDir }: Pick<Repo, 'commonDir'>): string {
  return join(commonDir, 'tmem')
}

export function isOff(repo: Repo): boolean {
  return existsSync(join(privateFolder(repo), 'off'))
}

export function offError(): TmemError {
  return new TmemError(phrase('isOff'))
}

export function refuseWhileOff(repo: Repo): void {
  if (isOff(repo)) throw offError()
}

export function setOff(repo: Repo, off: boolean): void {
  const path = join(privateFolder(repo), 'off')
  mkdirSync(privateFolder(repo), { recursive: true, mode: 0o700 })
  const since = offSince(repo)
  if (off && since === undefined) writeFileSync(path, '')
  if (off || since === undefined) return
  appendFileSync(join(privateFolder(repo), 'off-periods'), `${since} ${Date.now()}\n`)
  rmSync(path, { force: true })
}

/** In epoch milliseconds. One that still lasts ends at infinity. */
export interface OffPeriod {
  from: number
  to: number
}

/** DSH logs what happens while tmem is off, so these are kept, and nothing is learned from within them. */
export function offPeriods(repo: Repo): OffPeriod[] {
  const since = offSince(repo)
  const path = join(privateFolder(repo), 'off-periods')
  const ended = readIfThere(path).matchAll(/(\d+) (\d+)/g)
  const periods = Array.from(ended, ([, from, to]) => ({ from: Number(from), to: Number(to) }))
  return since === undefined ? periods : [...periods, { from: since, to: Number.POSITIVE_INFINITY }]
}

export function overlaps(periods: OffPeriod[], start: number, end: number): boolean {
  return periods.some(({ from, to }) => start <= to && end >= from)
}

function offSince(repo: Repo): number | undefined {
  const stats = statSync(join(privateFolder(repo), 'off'), { throwIfNoEntry: false })
  return stats && Math.floor(stats.mtimeMs)
}
