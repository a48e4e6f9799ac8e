import type { Task } from '../../analysis/task/tasks.ts'
import { choiceOf } from '../../store/choices.ts'
import type { Db } from '../../store/db.ts'
import type { StoredAttempt } from '../attempts/record.ts'

/** An older format derived ids otherwise. What a person marked or forgot must still hold when a log is read again. */

/**
 * Each attempt under the id that its lesson already has. Nothing is left of a forgotten memory to tell it by, so a task
 * from before the upgrade teaches only what it still has on record, if anything was forgotten by then.
 */
export function underStoredIds(db: Db, table: string, task: Task, attempts: StoredAttempt[]): StoredAttempt[] {
  if (attempts.length === 0 || choiceOf(db, 'setting', 'has-older-ids') === undefined) return attempts
  const stored = db.records<StoredAttempt>(
    `SELECT data FROM ${table} WHERE task = ? AND origin = '' AND id != lesson`,
    task.id,
  )
  return attempts.flatMap(attempt => {
    const own = stored.filter(
      ({ callId, symptom }) => callId === attempt.callId || (!callId && symptom.key === attempt.symptom.key),
    )
    const older = own.find(({ symptom }) => symptom.key === attempt.symptom.key) ?? own[0]
    if (older) return [{ ...attempt, id: older.id, callId: older.callId }]
    const [id = attempt.id] = db.column(
      `SELECT id FROM ${table} WHERE cue = ? AND lesson = ? ORDER BY time LIMIT 1`,
      attempt.symptom.key,
      attempt.id,
    )
    return mayBeForgotten(db, task) ? [] : [{ ...attempt, id }]
  })
}

export function mayBeForgotten(db: Db, task: Task): boolean {
  return task.time <= Number(choiceOf(db, 'setting', 'forgot-until') ?? -1)
}
