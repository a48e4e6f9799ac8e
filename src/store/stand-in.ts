import { accessSync, chmodSync, constants, copyFileSync, existsSync, mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Repo } from '../git/git.ts'
import { readOnlyError } from './explain.ts'
import { isOff, offError, privateFolder } from './off.ts'
import { databasePath } from './open.ts'

/** A passing copy of the store. Even reading takes writes: to upgrade it, and to take in shared records and history. */
export interface StandIn {
  /** Its user removes it. */
  folder: string
  /** For whoever asks it to keep something. */
  refusal: Error
}

/** Nothing where the store itself can be used. */
export function standInFor(repo: Repo): StandIn | undefined {
  const own = privateFolder(repo)
  const path = databasePath(own)
  const isReadOnly = ![existsSync(own) ? own : repo.commonDir, path].every(isWritable)
  if (!isReadOnly && !(isOff(repo) && !existsSync(path))) return undefined
  const folder = mkdtempSync(join(tmpdir(), 'tmem-'))
  for (const suffix of ['', '-wal'].filter(suffix => existsSync(path + suffix))) {
    copyFileSync(path + suffix, databasePath(folder) + suffix, constants.COPYFILE_FICLONE)
    chmodSync(databasePath(folder) + suffix, 0o600)
  }
  return { folder, refusal: isReadOnly ? readOnlyError() : offError() }
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK)
    return true
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT'
  }
}
