/**
 * Which sessions are in a turn, in any process. Each holds a lock on a file of its own. The system lets go of a lock
 * when its process ends, however that happens, so no mark can be stale. SQLite is the only way to one from Node.
 */

import { existsSync, mkdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { digest } from '../base/text.ts'
import type { Repo } from '../git/git.ts'
import { Db, SQLITE, sqliteCode } from './db.ts'
import { privateFolder } from './off.ts'

export function runningFolder(repo: Repo): string {
  return join(privateFolder(repo), 'running')
}

export function markOf(repo: Repo, sessionId: string): string {
  return join(runningFolder(repo), `${digest(sessionId)}.lock`)
}

/** Returns what ends the mark, or nothing where the session is in a turn elsewhere. */
export function markRunning(repo: Repo, sessionId: string): (() => void) | undefined {
  const mark = markOf(repo, sessionId)
  if (isHeld(mark)) return undefined
  mkdirSync(dirname(mark), { recursive: true })
  const lock = new Db(mark)
  lock.raw.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
  return () => {
    lock.close()
    rmSync(mark, { force: true })
  }
}

export function isRunning(repo: Repo, sessionId: string): boolean {
  return isHeld(markOf(repo, sessionId))
}

export function isHeld(mark: string): boolean {
  if (!existsSync(mark)) return false
  const lock = new Db(mark)
  try {
    lock.raw.exec('PRAGMA busy_timeout = 0; PRAGMA schema_version')
    return false
  } catch (error) {
    return sqliteCode(error) === SQLITE.busy
  } finally {
    lock.close()
  }
}
