import type { Db } from './db.ts'
import type { RecordType } from './record-type.ts'
import type { HintRecord, HintResult } from './telemetry.ts'

/** What a person who looks through the memory asks of the store. All lists are newest first. */

/** The ids of these types' records, and whether a task of that id changed a file. */
export function tasksIn(db: Db, types: RecordType[]): { id: string; time: number; hasChanges: boolean }[] {
  const rows = types.map(({ table }) => `SELECT id, time FROM known_${table}`).join(' UNION ALL ')
  const changers = new Set(db.column("SELECT DISTINCT task FROM anchors WHERE kind = 'file'"))
  return db
    .all<{ id: string; time: number }>(`SELECT id, max(time) AS time FROM (${rows}) GROUP BY id ORDER BY 2 DESC, id`)
    .map(({ id, time }) => ({ id, time, hasChanges: changers.has(id) }))
}

/** Each path, with the tasks that changed it. */
export function changedPaths(db: Db): [string, string[]][] {
  return db.records("SELECT json_array(name, json_group_array(task)) FROM anchors WHERE kind = 'file' GROUP BY name")
}

/** With the time of each mark. */
export function markedWrong(db: Db): { id: string; time: number }[] {
  return db.all("SELECT id, CAST(value AS INTEGER) AS time FROM choices WHERE kind = 'wrong' ORDER BY value DESC, id")
}

export function hintsOfSession(db: Db, sessionId: string): HintRecord[] {
  return db.records('SELECT data FROM hints WHERE session = ? ORDER BY time DESC, rowid DESC', sessionId)
}

export function hintsFrom(db: Db, offset: number, most: number): HintRecord[] {
  return db.records('SELECT data FROM hints ORDER BY time DESC, id DESC LIMIT ? OFFSET ?', most, offset)
}

export function countHints(db: Db): number {
  return db.column<number>('SELECT count(*) FROM hints')[0] ?? 0
}

export function wasToldOf(db: Db, memory: string): boolean {
  return !!db.get("SELECT 1 FROM hints, json_each(hints.data, '$.said.memories') WHERE value = ?", memory)
}

/** How often each result followed the hints of these memories. */
export function resultsOf(db: Db, memories: string[]): Partial<Record<HintResult, number>> {
  const sql = 'SELECT outcome, count(*) AS times FROM json_each(?) JOIN outcomes ON memory = value GROUP BY outcome'
  return Object.fromEntries(
    db.all<{ outcome: string; times: number }>(sql, JSON.stringify(memories)).map(row => [row.outcome, row.times]),
  )
}

/** Changes with every write, by this connection or another. */
export function stampOf(db: Db): string {
  return db.column("SELECT data_version || ' ' || total_changes() FROM pragma_data_version")[0] ?? ''
}
