import { branchOf } from '../../git/branch.ts'
import type { Repo } from '../../git/git.ts'
import type { Db } from '../../store/db.ts'
import { isRunning } from '../../store/running.ts'
import type { Sources } from '../kind.ts'
import { worktreeOf } from '../summaries/place.ts'
import type { Check, Summary } from '../summaries/record.ts'
import { latestSummaries, withSubagents } from '../summaries/stored.ts'
import { checksOfAll, didWork } from '../summaries/whole.ts'
import { dirtyAmong, holdsChangesOf } from './uncommitted.ts'

export interface Unfinished {
  task: Summary
  /** Those of its files that are not committed. */
  uncommitted: string[]
  /** As its session last saw them. */
  checks: Check[]
}

const MOST_TASKS = 20
/** Each costs a few calls of Git, and the first turn waits. */
const MOST_COMPARED = 3

/** The work that a new session would take up, if there is any. */
export async function unfinishedWork({ db, repo }: Sources, cwd: string): Promise<Unfinished | undefined> {
  const here = latestWork(db, 'worktree', repo?.root ?? worktreeOf(cwd))
  if (!repo) return byLogAlone(here[0])
  const [dirty, branch] = await Promise.all([dirtyAmong(repo, here), branchOf(repo)])
  const [last] = branch ? latestWork(db, 'branch', branch) : []
  const withTodos = last?.openTodos.length && !isRunning(repo, last.sessionId) ? last : undefined
  const withChanges = await lastUncommitted(repo, here, dirty)
  const task =
    withChanges && (!withTodos || withChanges.task.lastTime >= withTodos.lastTime) ? withChanges.task : withTodos
  if (!task) return undefined
  const sinceThen = here.filter(other => other.sessionId === task.sessionId && other.time > task.time).reverse()
  const uncommitted = task === withChanges?.task ? withChanges.uncommitted : []
  return { task, uncommitted, checks: checksOfAll([task, ...sinceThen]) }
}

function latestWork(db: Db, by: 'worktree' | 'branch', value: string): Summary[] {
  return latestSummaries(db, by, value, MOST_TASKS)
    .map(task => withSubagents(db, task))
    .filter(didWork)
}

async function lastUncommitted(
  repo: Repo,
  tasks: Summary[],
  dirty: Set<string>,
): Promise<Omit<Unfinished, 'checks'> | undefined> {
  const candidates = tasks
    .map(task => ({ task, uncommitted: task.files.map(file => file.path).filter(path => dirty.has(path)) }))
    .filter(({ task, uncommitted }) => uncommitted.length > 0 && !isRunning(repo, task.sessionId))
  for (const candidate of candidates.slice(0, MOST_COMPARED)) {
    if (await holdsChangesOf(repo, candidate.task, candidate.uncommitted)) return candidate
  }
  return undefined
}

/** A replay has no tree, and people commit outside their sessions, so only open todos or a red check tell. */
function byLogAlone(task: Summary | undefined): Unfinished | undefined {
  if (!task) return undefined
  const isLeftRed = !task.verified && task.commits.length === 0 && task.checks.some(check => check.state === 'red')
  const uncommitted = isLeftRed ? task.files.map(file => file.path) : []
  return task.openTodos.length + uncommitted.length > 0 ? { task, uncommitted, checks: task.checks } : undefined
}
