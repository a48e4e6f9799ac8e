import { existsSync } from 'node:fs'
import { baseName } from '../../analysis/paths.ts'
import { plural } from '../../base/text.ts'
import { branchOf } from '../../git/branch.ts'
import { type Repo, tryGit } from '../../git/git.ts'
import { existsInTree, worktreesOf } from '../../git/tree.ts'
import { isChosen } from '../../store/choices.ts'
import type { Db } from '../../store/db.ts'
import { code } from '../wording.ts'
import { type Fate, type Fates, fatesOf, lastCommits } from './fates.ts'
import type { Check, Summary } from './record.ts'
import { latestSummaries, MOST_IN_WORK, withSubagents } from './stored.ts'
import { againstOld, checksOfAll, didWork, filesOfAll, replaces, wasInterrupted } from './whole.ts'
import { piecesOf, todosOf } from './work.ts'

/** A piece of work, as it stands now. */
export interface Work {
  /** Oldest first. They may be of several sessions. */
  tasks: Summary[]
  first: Summary
  last: Summary
  uncommitted: string[]
  /** Its other changes that still stand. */
  changed: string[]
  checks: Check[]
  /** In the agent's words. */
  todos: string[]
  isCutShort: boolean
}

/** The changes of so many tasks are held against the tree. */
const MOST_COMPARED = 20
const PATH = /[\w@.-]+(?:\/[\w@.-]+)*\.\w+/g

/** The latest open work of each worktree, and of each branch that is not checked out, newest first. */
export async function openWork({ db, repo }: { db: Db; repo: Repo }): Promise<Work[]> {
  const trees = (await worktreesOf(repo)).filter(existsSync).map(root => ({ ...repo, root }))
  const [checkedOut, refs] = await Promise.all([
    Promise.all(trees.map(branchOf)),
    tryGit(repo, ['for-each-ref', '--no-merged=HEAD', '--format=%(refname:lstrip=2)', 'refs/heads']),
  ])
  const parked = (refs ?? '').split('\n').filter(branch => branch && !checkedOut.includes(branch))
  const all = [
    ...(await Promise.all(trees.map(tree => openWorkIn(db, tree)))).flatMap(works => works.slice(0, 1)),
    ...parked.flatMap(branch => openByLog(tasksOf(db, { branch }))),
  ]
  return [...new Map(all.map(work => [work.last.id, work])).values()].sort((a, b) => b.last.lastTime - a.last.lastTime)
}

/** What is open in one worktree, newest first: uncommitted changes, and the branch's last work if it did not end. */
export async function openWorkIn(db: Db, repo: Repo): Promise<Work[]> {
  const branch = await branchOf(repo)
  const tasks = tasksOf(db, { worktree: repo.root, branch })
  const changers = tasks.filter(task => task.files.length > 0).slice(-MOST_COMPARED)
  const fates = await fatesOf(repo, changers.reverse())
  const pieces = piecesOf(tasks, fates).filter(isWork)
  const latest = pieces.findLast(piece => piece.at(-1)?.branch === branch)
  const works = pieces
    .filter(piece => piece === latest || pathsIn(piece, fates, 'uncommitted').length > 0)
    .flatMap(piece => standing(piece, tasks, fates))
  const open: Work[] = []
  for (const work of works.reverse()) {
    work.todos = await withFiles(repo, work)
    const isThrownAway = work.changed.length === 0 && filesOfAll(work.tasks).length > 0
    if (work.uncommitted.length + work.todos.length > 0 || (work.isCutShort && !isThrownAway)) open.push(work)
  }
  return open
}

/** With no tree only the last work is judged. People commit outside their sessions, so its changes alone do not tell. */
export function openByLog(tasks: Summary[]): Work[] {
  const piece = piecesOf(tasks, new Map()).findLast(isWork) ?? []
  return standing(piece, tasks, new Map()).filter(
    ({ todos, isCutShort, checks, last }) =>
      isCutShort || todos.length > 0 || (!last.verified && last.commits.length === 0 && checks.some(isNewlyRed)),
  )
}

/** Oldest first, without those that are marked as wrong. */
export function tasksOf(db: Db, { worktree, branch }: { worktree?: string; branch?: string }): Summary[] {
  const all = [
    ...(worktree ? latestSummaries(db, 'worktree', worktree, MOST_IN_WORK) : []),
    ...(branch ? latestSummaries(db, 'branch', branch, worktree ? MOST_COMPARED : MOST_IN_WORK) : []),
  ]
  return [...new Map(all.map(task => [task.id, task])).values()]
    .filter(task => !isChosen(db, 'wrong', task.id))
    .reverse()
    .sort((a, b) => a.lastTime - b.lastTime)
    .map(task => withSubagents(db, task))
}

export function whyOpen({ uncommitted, todos, checks, isCutShort }: Work): string[] {
  return [
    ...(isCutShort ? ['cut short'] : []),
    ...(uncommitted.length > 0 ? [`${plural(uncommitted.length, 'file')} not committed`] : []),
    ...(todos.length > 0 ? [plural(todos.length, 'open todo')] : []),
    ...checks
      .filter(isNewlyRed)
      .slice(0, 1)
      .map(({ command }) => `${code(command, 60)} is red`),
  ]
}

function isNewlyRed({ state, isOld }: Check): boolean {
  return state === 'red' && !isOld
}

function isWork(piece: Summary[]): boolean {
  return piece.some(didWork) || wasInterrupted(piece.at(-1))
}

function pathsIn(tasks: Summary[], fates: Fates, wanted: Fate): string[] {
  const paths = tasks.flatMap(task => [...(fates.get(task.id) ?? [])].filter(([, fate]) => fate === wanted))
  return [...new Set(paths.map(([path]) => path))]
}

function standing(tasks: Summary[], all: Summary[], fates: Fates): Work[] {
  const [first, last] = [tasks[0], tasks.at(-1)]
  if (!first || !last) return []
  const [uncommitted, committed, gone] = (['uncommitted', 'committed', 'gone'] as const).map(fate =>
    pathsIn(tasks, fates, fate),
  ) as [string[], string[], string[]]
  const changed = filesOfAll(tasks)
    .map(file => file.path)
    .filter(path => !uncommitted.includes(path) && (committed.includes(path) || !gone.includes(path)))
  const checks = checksNow(tasks, all)
  return [{ tasks, first, last, uncommitted, changed, checks, todos: todosOf(tasks), isCutShort: wasInterrupted(last) }]
}

/** The work's checks, with the later runs that other work made of them, and judged against the runs before it. */
function checksNow(tasks: Summary[], all: Summary[]): Check[] {
  const own = tasks.flatMap(task => task.checks)
  const firstEdit = tasks.find(task => task.files.length > 0)
  const start = firstEdit?.time ?? Number.POSITIVE_INFINITY
  const others = all.filter(task => !tasks.includes(task) && task.worktree === tasks.at(-1)?.worktree)
  const reruns = others
    .filter(task => task.lastTime >= (tasks[0]?.time ?? 0) && tasks.some(({ branch }) => branch === task.branch))
    .map(task => ({ ...task, checks: task.checks.filter(check => own.some(one => replaces(check, one))) }))
  const before = firstEdit ? all.filter(task => task.lastTime < start).slice(-MOST_COMPARED) : []
  const old = [...checksOfAll(before), ...(firstEdit?.checks.filter(check => check.isOld) ?? [])].flatMap(
    check => check.failures ?? [],
  )
  return checksOfAll([...tasks, ...reruns]).map(check => {
    const isOfFirstEdit = firstEdit?.checks.some(
      ({ time, command }) => time === check.time && command === check.command,
    )
    if (!check.failures) return { ...check, isOld: isOfFirstEdit && check.isOld }
    if (isOfFirstEdit && check.isOld) return check
    // The task's own runs chose the error that it quotes.
    return { ...check, ...againstOld([check.error, ...check.failures].filter(Boolean), old) }
  })
}

/** The todos, but for those whose files have since been removed. */
async function withFiles(repo: Repo, { tasks, todos, first }: Work): Promise<string[]> {
  const written = filesOfAll(tasks).flatMap(({ path, op }) => (op === 'delete' ? [] : path))
  const isMissing = (path: string): boolean => !existsInTree(repo, path)
  if (written.length > 0 && written.every(isMissing)) return []
  const named = todos.flatMap(todo => todo.match(PATH) ?? []).filter(path => !path.includes('..') && isMissing(path))
  // A file that a todo is yet to make is missing too, but no commit has removed it.
  const gone = [...written.filter(isMissing), ...(await lastCommits(repo, named, first.time)).keys()]
  return todos.filter(todo => !todo.match(PATH)?.some(name => gone.some(path => [path, baseName(path)].includes(name))))
}
