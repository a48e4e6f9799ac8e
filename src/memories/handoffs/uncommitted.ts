import { fieldsOf, type Repo, tryGit } from '../../git/git.ts'
import { filesAt, readInTree } from '../../git/tree.ts'
import { heldLines } from '../summaries/held-lines.ts'
import type { Summary } from '../summaries/record.ts'

const MOST_ASKED = 200
const MOST_COMPARED = 4
const TELLING_LINE = 16

/** Which of the tasks' files differ from HEAD. Only they are looked at, so a large worktree costs little. */
export async function dirtyAmong(repo: Repo, tasks: Summary[]): Promise<Set<string>> {
  const paths = [...new Set(tasks.flatMap(task => task.files.map(file => file.path)))].slice(0, MOST_ASKED)
  if (paths.length === 0) return new Set()
  const args = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all', '--', ...paths]
  return new Set(fieldsOf((await tryGit(repo, args)) ?? '').map(entry => entry.slice(3)))
}

/** Whether it is this task's change that makes these files dirty, and not another's since it was committed or undone. */
export async function holdsChangesOf(repo: Repo, task: Summary, dirty: string[]): Promise<boolean> {
  for (const path of dirty.slice(0, MOST_COMPARED)) if (await holdsChange(repo, task, path)) return true
  return false
}

async function holdsChange(repo: Repo, task: Summary, path: string): Promise<boolean> {
  const now = readInTree(repo, path)
  const isDeletion = task.files.some(file => file.path === path && file.op === 'delete')
  if (isDeletion || now === undefined) return isDeletion && now === undefined
  const held = now === '' ? undefined : heldLines(task, path, (await filesAt(repo, 'HEAD')(path)) ?? '', now)
  if (!held) return !(await wasCommittedSince(repo, path, task.lastTime))
  // The task may have committed most of its work. One short line, though, may be anybody's.
  return held.share >= 0.5 || held.lines.some(line => line.length >= TELLING_LINE)
}

async function wasCommittedSince(repo: Repo, path: string, time: number): Promise<boolean> {
  return !!(await tryGit(repo, ['log', '-1', '--format=%h', `--since=${new Date(time).toISOString()}`, '--', path]))
}
