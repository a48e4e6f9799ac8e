import { existsSync } from 'node:fs'
import { baseName } from '../../analysis/paths.ts'
import { clip, plural } from '../../base/text.ts'
import { branchOf } from '../../git/branch.ts'
import { type Repo, tryGit } from '../../git/git.ts'
import { existsInTree, worktreesOf } from '../../git/tree.ts'
import type { Db } from '../../store/db.ts'
import { type Fate, type Fates, fatesOf, lastCommits } from './fates.ts'
import type { Check, Summary } from './record.ts'
import { inOrder, latestSummaries } from './stored.ts'
import { againstOld, checksOfAll, filesOfAll, lastToChange, MOST_FAILURES, wasInterrupted } from './whole.ts'
import { has, MOST_TRACED, piecesOf, todosOf } from './work.ts'

/** A piece of work, as it stands now. */
export interface Work {
  /** Oldest first. They may be of several sessions. */
  tasks: Summary[]
  first: Summary
  last: Summary
  /** The task before it in its session, whose last words the request may answer. */
  before: Summary | undefined
  uncommitted: string[]
  /** Its other changes that still stand. */
  changed: string[]
  /** An old one failed just so before the work's first edit. */
  checks: (Check & { isOld: boolean })[]
  /** In the agent's words. */
  todos: string[]
  isCutShort: boolean
}

/** The changes of so many tasks are held against the tree. */
const MOST_COMPARED = 20
const PATH = /[\w@.-]+(?:\/[\w@.-]+)*\.\w+/g

/** The open work of each worktree, and of each unmerged branch that is not checked out, newest first. */
export async function openWork({ db, repo }: { db: Db; repo: Repo }): Promise<Work[]> {
  const trees = (await worktreesOf(repo)).filter(existsSync).map(root => ({ ...repo, root }))
  const format = '--format=%(if)%(worktreepath)%(then)%(else)%(refname:lstrip=2)%(end)'
  const parked = (await tryGit(repo, ['for-each-ref', '--no-merged=HEAD', format, 'refs/heads']))?.match(/.+/g) ?? []
  return [
    ...(await Promise.all(trees.map(tree => openWorkIn(db, tree)))).flat(),
    ...parked.flatMap(branch => openByLog(inOrder(db, latestSummaries(db, 'branch', branch, MOST_COMPARED)))),
  ].sort((a, b) => b.last.lastTime - a.last.lastTime)
}

/** What is open in one worktree, newest first: uncommitted changes, and the branch's last work if it did not end. */
export async function openWorkIn(db: Db, repo: Repo): Promise<Work[]> {
  const branch = await branchOf(repo)
  const onBranch = branch ? latestSummaries(db, 'branch', branch, MOST_COMPARED) : []
  const tasks = inOrder(db, [...latestSummaries(db, 'worktree', repo.root, MOST_TRACED), ...onBranch])
  const changers = tasks.filter(task => task.files.length > 0).slice(-MOST_COMPARED)
  const fates = await fatesOf(repo, changers.reverse())
  const pieces = piecesOf(tasks, fates)
  const latest = latestOf(pieces.filter(piece => piece.at(-1)?.branch === branch))
  const open: Work[] = []
  for (const piece of pieces.reverse()) {
    if (!latest.includes(piece) && !piece.some(task => has(task, 'uncommitted', fates))) continue
    const work = standing(piece, tasks, fates)
    work.todos = await withFiles(repo, work)
    const isThrownAway = work.changed.length === 0 && filesOfAll(piece).length > 0
    if (work.uncommitted.length + work.todos.length > 0 || (work.isCutShort && !isThrownAway)) open.push(work)
  }
  return open
}

/** With no tree only the last work is judged. People commit outside their sessions, so its changes alone do not tell. */
export function openByLog(tasks: Summary[]): Work[] {
  const isOpen = ({ todos, isCutShort, checks, last }: Work): boolean =>
    isCutShort || todos.length > 0 || (!last.verified && last.commits.length === 0 && checks.some(isNewlyRed))
  return latestOf(piecesOf(tasks))
    .map(piece => standing(piece, tasks))
    .filter(isOpen)
}

/** The last piece, and the last that changed anything: a question or a run of the tests has finished nothing. */
function latestOf(pieces: Summary[][]): Summary[][] {
  const interrupted = pieces.slice(-1).filter(piece => wasInterrupted(piece.at(-1)))
  return [...new Set([...interrupted, ...pieces.filter(lastToChange).slice(-1)])]
}

export function whyOpen({ uncommitted, todos, checks, isCutShort }: Work): string[] {
  const red = checks.find(isNewlyRed)
  return [
    ...(isCutShort ? ['cut short'] : []),
    ...(uncommitted.length > 0 ? [`${plural(uncommitted.length, 'file')} not committed`] : []),
    ...(todos.length > 0 ? [plural(todos.length, 'open todo')] : []),
    ...(red ? [`\`${clip(red.command, 60)}\` is red`] : []),
  ]
}

function isNewlyRed({ state, isOld }: Work['checks'][number]): boolean {
  return state === 'red' && !isOld
}

/** One piece of work, held against `all` the tasks around it. */
function standing(tasks: Summary[], all: Summary[], fates: Fates = new Map()): Work {
  const [first, last] = [tasks[0], tasks.at(-1)] as [Summary, Summary]
  const is = (fate: Fate, path: string): boolean => tasks.some(task => fates.get(task.id)?.get(path) === fate)
  const here = all.filter(task => task.worktree === last.worktree)
  const paths = filesOfAll(tasks).map(file => file.path)
  return {
    ...{ tasks, first, last },
    before: all.findLast(task => task.sessionId === first.sessionId && task.time < first.time),
    uncommitted: paths.filter(path => is('uncommitted', path)),
    changed: paths.filter(path => !is('uncommitted', path) && (is('committed', path) || !is('gone', path))),
    checks: checksNow(tasks, here),
    todos: todosOf(tasks),
    isCutShort: wasInterrupted(last),
  }
}

/** The work's checks, with the later runs that other work made of them, and judged against the runs before it. */
function checksNow(tasks: Summary[], all: Summary[]): Work['checks'] {
  const own = tasks.flatMap(task => task.checks)
  const bearsOn = (later: Check, { purpose, state, command }: Check): boolean =>
    later.command === command || (later.purpose === purpose && (later.state !== 'red' || state === 'red'))
  const reruns = all
    .filter(task => !tasks.includes(task) && tasks.some(one => one.branch === task.branch && one.time <= task.lastTime))
    .map(task => ({ ...task, checks: task.checks.filter(check => own.some(one => bearsOn(check, one))) }))
  const firstEdit = tasks.find(task => task.files.length > 0)
  const start = own.some(check => check.state === 'red') ? (firstEdit?.time ?? 0) : 0
  const before = all.filter(task => task.lastTime < start).slice(-MOST_COMPARED)
  const failuresOf = ({ failures = [], oldFailures = [] }: Check): string[] => [...failures, ...oldFailures]
  const known = [
    ...checksOfAll(before).flatMap(failuresOf),
    ...(firstEdit?.checks ?? []).flatMap(check => check.oldFailures ?? []),
  ]
  return checksOfAll([...tasks, ...reruns]).map(check => {
    const { fresh, old } = againstOld(failuresOf(check), known)
    const isOld = fresh.length === 0 && old.length > 0 && check.failures?.length !== MOST_FAILURES
    return { ...check, error: fresh[0] ?? check.error, isOld }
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
