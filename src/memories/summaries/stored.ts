import type { StoredTasks } from '../../analysis/task/tasks.ts'
import { isChosen } from '../../store/choices.ts'
import type { Db } from '../../store/db.ts'
import type { Summary } from './record.ts'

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
