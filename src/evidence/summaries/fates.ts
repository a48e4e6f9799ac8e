/** What has become of tasks' changes, going by the tree and by Git. */

import { textsAt } from '../../git/committed.ts'
import { fieldsOf, type Repo, tryGit } from '../../git/git.ts'
import { readInTree } from '../../git/tree.ts'
import { heldLines } from './held-lines.ts'
import type { Summary } from './record.ts'

/** `gone` was thrown away, or written over. */
export type Fate = 'uncommitted' | 'committed' | 'gone'
/** By task's id, and then by path. A change that was not looked at has none. */
export type Fates = Map<string, Map<string, Fate>>

const MOST_ASKED = 200
/** The first turn waits for these. */
const MOST_COMPARED = 12
const TELLING_LINE = 16

/** `tasks` are newest first. Only their files are looked at, so a large worktree costs little. */
export async function fatesOf(repo: Repo, tasks: Summary[]): Promise<Fates> {
  const paths = [...new Set(tasks.flatMap(task => task.files.map(file => file.path)))].slice(0, MOST_ASKED)
  if (paths.length === 0) return new Map()
  const [status, commitTimes] = await Promise.all([
    tryGit(repo, ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all', '--', ...paths]),
    lastCommits(repo, paths, Math.min(...tasks.map(task => task.time))),
  ])
  const dirty = new Set(fieldsOf(status ?? '').map(entry => entry.slice(3)))
  const compared = paths.filter(path => dirty.has(path)).slice(0, MOST_COMPARED)
  const head = await textsAt(repo, 'HEAD', compared)
  const tree = new Map(paths.map(path => [path, readInTree(repo, path)]))

  const fateOf = (task: Summary, { path, op }: Summary['files'][number]): Fate => {
    const now = tree.get(path)
    const isDirty = dirty.has(path) && task.worktree === repo.root
    if ((op === 'delete') !== (now === undefined)) return 'gone'
    if (now === undefined) return isDirty ? 'uncommitted' : 'committed'
    const held = compared.includes(path) ? heldLines(task, path, head.get(path) ?? '', now) : undefined
    // The task may have committed most of its work. One short line, though, may be anybody's.
    if (isDirty && held && (held.share >= 0.5 || held.lines.some(line => line.length >= TELLING_LINE)))
      return 'uncommitted'
    const committedAt = commitTimes.get(path) ?? 0
    if (isDirty && !held && committedAt < task.lastTime) return 'uncommitted'
    const shown = heldLines(task, path, undefined, now)?.share
    // Git says nothing of a file that it ignores.
    return shown === 1 || (committedAt >= task.time - 1000 && shown !== 0) ? 'committed' : 'gone'
  }
  const fatesIn = (task: Summary): [string, Fate][] =>
    task.files.filter(file => paths.includes(file.path)).map(file => [file.path, fateOf(task, file)])
  return new Map(tasks.map(task => [task.id, new Map(fatesIn(task))]))
}

/** When each of the paths was last committed, if that was after `since`. */
export async function lastCommits(repo: Repo, paths: string[], since: number): Promise<Map<string, number>> {
  const period = `--since=${new Date(Math.max(0, since - 1000)).toISOString()}`
  const args = ['log', '-z', '--name-only', '--no-renames', '--format=/%ct', '-200', period, '--', ...paths]
  const times = new Map<string, number>()
  let time = 0
  for (const field of paths.length > 0 ? fieldsOf((await tryGit(repo, args)) ?? '') : []) {
    const path = field.replace(/^\n/, '')
    if (path.startsWith('/')) time = Number(path.slice(1)) * 1000
    else if (!times.has(path)) times.set(path, time)
  }
  return times
}
