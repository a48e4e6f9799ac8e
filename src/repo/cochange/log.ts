import { TmemError } from '../../errors.ts'
import { fieldsOf, git, type Repo } from '../git.ts'

/** Git's status letter and a path; a rename has the old path, then the new. */
export type Change = [status: 'A' | 'M' | 'D', path: string] | [status: 'R', from: string, to: string]

export interface Commit {
  /** When it was written, in seconds. */
  time: number
  changes: Change[]
}

export interface Listed {
  id: string
  time: number
}

/** How many of the latest commits the model learns from. */
export const WINDOW = 5000

const TIMEOUT_MS = 60_000

// Only plumbing is used here, since `git log` obeys the user's settings.

/**
 * The latest commits, oldest first. A merge repeats its branch's changes, and a commit with no parent
 * (the root, or the edge of a shallow clone) shows the whole tree as new, so both are left out.
 */
export async function listCommits(repo: Repo, head: string, count: number): Promise<Listed[]> {
  const only = ['--min-parents=1', '--max-parents=1', `--max-count=${count}`]
  const args = ['rev-list', ...only, '--reverse', '--encoding=UTF-8', '--format=%at', head, '--']
  const output = await git(repo, args, { timeoutMs: TIMEOUT_MS })
  return Array.from(output.matchAll(/^commit (\w+)\n(\d*)/gm), ([, id = '', time]) => ({ id, time: Number(time) }))
}

/** What each commit changed, by its id. */
export async function readChanges(repo: Repo, commits: Listed[]): Promise<Map<string, Change[]>> {
  const options = { timeoutMs: TIMEOUT_MS, input: commits.map(({ id }) => `${id}\n`).join('') }
  const diff = (renames: string): Promise<string> =>
    git(repo, ['diff-tree', '--stdin', '--always', '-r', '-z', '--name-status', '-l1000', renames], options)
  const output = await diff('-M').catch((error: unknown) => {
    // A partial clone lacks the old contents that similarity needs; exact renames need none.
    if (error instanceof TmemError && /promisor|fetch|unable to read/.test(error.message)) return diff('-M100%')
    throw error
  })
  return parseChanges(fieldsOf(output))
}

function parseChanges(fields: string[]): Map<string, Change[]> {
  const byCommit = new Map<string, Change[]>()
  let changes: Change[] = []
  let at = 0
  const next = (): string => fields[at++] ?? ''
  while (at < fields.length) {
    const field = next()
    // A status is at most a letter and a score; anything longer is the next commit's id.
    if (field.length > 'R100'.length) {
      changes = []
      byCommit.set(field, changes)
    } else if (field.startsWith('R')) changes.push(['R', next(), next()])
    else changes.push([field === 'A' || field === 'D' ? field : 'M', next()])
  }
  return byCommit
}
