import { bare } from '../../analysis/patch.ts'
import { fieldsOf, type Repo, tryGit } from '../../git/git.ts'
import { filesAt, readInTree } from '../../git/tree.ts'
import type { Summary } from '../summaries/record.ts'

const MOST_ASKED = 200
const MOST_COMPARED = 4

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
  const { added, removed } = linesOf(task.diff, path)
  // The log may not show what a script or a formatter wrote.
  if (added.length + removed.length === 0 || now === '') return !(await wasCommittedSince(repo, path, task.lastTime))
  const [inTree, atHead] = [countsOf(now), countsOf((await filesAt(repo, 'HEAD')(path)) ?? '')]
  return added.some(line => inTree(line) > atHead(line)) || removed.some(line => inTree(line) < atHead(line))
}

/** Without white space, which a formatter may since have changed. */
function linesOf(diff: string, path: string): Record<'added' | 'removed', string[]> {
  const lines = `\n${diff}`
    .split('\n--- ')
    .flatMap(section => (section.startsWith(`${path}\n`) ? section.split('\n').slice(1) : []))
  const marked = (sign: string): string[] =>
    lines.flatMap(line => (line.startsWith(sign) && /[\p{L}\d]/u.test(line) ? bare(line.slice(1)) : []))
  return { added: marked('+'), removed: marked('-') }
}

/** An edit may name only a part of a line. */
function countsOf(text: string): (line: string) => number {
  const whole = bare(text)
  return line => whole.split(line).length - 1
}

async function wasCommittedSince(repo: Repo, path: string, time: number): Promise<boolean> {
  return !!(await tryGit(repo, ['log', '-1', '--format=%h', `--since=${new Date(time).toISOString()}`, '--', path]))
}
