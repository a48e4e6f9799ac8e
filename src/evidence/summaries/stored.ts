import type { StoredTasks } from '../../analysis/task/tasks.ts'
import type { Period } from '../../base/dates.ts'
import { digest } from '../../base/text.ts'
import { isChosen } from '../../store/choices.ts'
import type { Db } from '../../store/db.ts'
import { wasFollowUpInFormat1 } from './format-1.ts'
import type { Summary } from './record.ts'
import { checksOfAll, didWork, filesOfAll } from './whole.ts'

/** A step has the time of its call, and the subagent's session begins just after. */
const SUBAGENT_START_MS = 2000

export function storedTasks(db: Db): StoredTasks {
  return id => {
    if (isChosen(db, 'forgotten', id)) return { isForgotten: true, tookIn: wasFollowUpInFormat1 }
    const [stepCount] = db.column<number>("SELECT data ->> 'stepCount' FROM summaries WHERE id = ?", id)
    if (stepCount === undefined) return undefined
    return { isForgotten: false, tookIn: (prompt, steps) => steps < stepCount && wasFollowUpInFormat1(prompt) }
  }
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
export function latestSummaries(
  db: Db,
  by: 'worktree' | 'branch',
  value: string,
  most: number,
  before = 2 ** 53,
): Summary[] {
  const sql = `SELECT data FROM summaries WHERE ${by} = ? AND last_time < ? AND +parent = '' ORDER BY last_time DESC, rowid DESC LIMIT ?`
  return db.records<Summary>(sql, value, before, most).filter(summary => !summary.isSubagent)
}

/** The tasks that were at work in a period, oldest first. */
export function summariesBetween(db: Db, { since = 0, until = 2 ** 53 }: Period): Summary[] {
  const sql = "SELECT data FROM summaries WHERE last_time >= ? AND time <= ? AND +parent = '' ORDER BY rowid DESC"
  return inOrder(db, db.records(sql, since, until))
}

/** Oldest first, each once and with its subagents' work, without those that are marked as wrong. */
export function inOrder(db: Db, newestFirst: Summary[]): Summary[] {
  return [...new Map(newestFirst.toReversed().map(task => [task.id, task])).values()]
    .filter(task => !isChosen(db, 'wrong', task.id))
    .sort((a, b) => a.lastTime - b.lastTime)
    .map(task => withSubagents(db, task))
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
