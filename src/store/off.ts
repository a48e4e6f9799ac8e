import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Repo } from '../git/git.ts'

/** The switch is a file, so that it works with a store that is locked, damaged or not there yet. */

export function privateFolder({ commonDir }: Pick<Repo, 'commonDir'>): string {
  return join(commonDir, 'tmem')
}

export function isOff(repo: Repo): boolean {
  return existsSync(join(privateFolder(repo), 'off'))
}

export function setOff(repo: Repo, off: boolean): void {
  const path = join(privateFolder(repo), 'off')
  mkdirSync(privateFolder(repo), { recursive: true, mode: 0o700 })
  if (off) writeFileSync(path, '')
  else rmSync(path, { force: true })
}
