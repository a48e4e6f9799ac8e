import type { StoredTasks } from '../../analysis/task/tasks.ts'
import { digest } from '../../base/text.ts'
import { isChosen } from '../../store/choices.ts'
import type { Db } from '../../store/db.ts'
import type { Summary } from './record.ts'
import { checksOfAll, didWork, filesOfAll } from './whole.ts'

/** A step has the time of its call, and the subagent's session begins just after. */
const SUBAGENT_START_MS = 2000

/** Work is traced back through so many of a worktree's tasks. */
export const MOST_IN_WORK = 100

export function storedTasks(db: Db): StoredTasks {
  return id =>
    isChosen(db, 'forgotten', id)
      ? 'forgotten'
      : db.get<{ stepCount: number }>("SELECT data ->> 'stepCount' AS stepCount FROM summaries WHERE id = ?", id)
}

/** Oldest first. */
export function summariesOfSession(db: Db, sessionId: string): Summary[] {
  return db.records('SELECT data FROM summaries WHERE session = ? ORDER BY time, rowid', sessionId)
}

/** The ids of the sessions that start so, with or without DSH's `session-` before them. A whole id is the only one. */
export function sessionsStarting(db: Db, prefix: string, most: number): string[] {
  const sql = 'SELECT DISTINCT session FROM summaries WHERE session >= ?1 AND session < ?1 || char(1114111) LIMIT ?2'
  const starts = prefix ? [prefix, `session-${prefix}`] : []
  const ids = starts.flatMap(start => db.column<string>(sql, start, most))
  const whole = ids.find(id => starts.includes(id))
  return whole ? [whole] : ids
}

/** The latest tasks in a worktree or on a branch, newest first, without those of subagents. */
export function latestSummaries(db: Db, by: 'worktree' | 'branch', value: string, most: number): Summary[] {
  const sql = `SELECT data FROM summaries WHERE ${by} = ? AND +parent = '' ORDER BY last_time DESC, rowid DESC LIMIT ?`
  return db.records<Summary>(sql, value, most).filter(summary => !summary.isSubagent)
}

/** The tasks before one in its worktree, oldest first. */
export function tasksUpTo(db: Db, { worktree, time }: Summary): Summary[] {
  const sql =
    "SELECT data FROM summaries WHERE worktree = ? AND last_time < ? AND +parent = '' ORDER BY last_time DESC LIMIT ?"
  return db
    .records<Summary>(sql, worktree, time, MOST_IN_WORK)
    .filter(task => !isChosen(db, 'wrong', task.id))
    .reverse()
}

/** The tasks of the subagents that a task started. */
export function subagentsOf(db: Db, task: Summary): Summary[] {
  const sql = 'SELECT data FROM summaries WHERE parent = ? AND time BETWEEN ? AND ? ORDER BY time'
  return db.records(sql, task.sessionId, task.time, task.lastTime + SUBAGENT_START_MS)
}

/** The task that started a subagent's. */
export function parentOf(db: Db, part: Summary): Summary | undefined {
  return summariesOfSession(db, part.parentId).findLast(task => task.time <= part.time)
}

/** Stands for the subagents' reports in a task, which go when one of those subagents is forgotten. */
export function reportsIdOf(taskId: string): string {
  return digest('reports', taskId)
}

/** The task, with its subagents' changes and checks among its own. */
export function withSubagents(db: Db, task: Summary): Summary {
  const parts = subagentsOf(db, task)
  if (!parts.some(didWork)) return task
  const all = [...parts, task]
  return { ...task, files: filesOfAll(all), checks: checksOfAll(all), diff: all.map(part => part.diff).join('\n') }
}
