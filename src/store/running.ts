/** Which sessions are in a turn, in any process of this machine: a file for each, which holds its process's id. */

import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { digest } from '../base/text.ts'
import type { Repo } from '../git/git.ts'
import { privateFolder } from './off.ts'

/** No turn takes this long, so an older mark is a crashed process's, even if another now has its id. */
const LONGEST_TURN_MS = 12 * 3600 * 1000

export function markRunning(repo: Repo, sessionId: string): void {
  const path = markOf(repo, sessionId)
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, String(process.pid))
}

export function markIdle(repo: Repo, sessionId: string): void {
  rmSync(markOf(repo, sessionId), { force: true })
}

export function isRunning(repo: Repo, sessionId: string): boolean {
  const path = markOf(repo, sessionId)
  try {
    const pid = Number(readFileSync(path, 'utf8'))
    return pid > 0 && Date.now() - statSync(path).mtimeMs < LONGEST_TURN_MS && process.kill(pid, 0)
  } catch (error) {
    // The process is there, but it is another user's.
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}

function markOf(repo: Repo, sessionId: string): string {
  return join(privateFolder(repo), 'running', digest(sessionId))
}
