import type { Db } from './db.ts'
import type { RecordType } from './record-type.ts'
import { recordOf } from './records.ts'
import type { HintRecord, HintResult } from './telemetry.ts'

/** What a person who looks through the memory asks of the store. All lists are newest first. */

/** The memories of one type. */
export function idsOf(db: Db, { table, counted }: RecordType): string[] {
  return counted?.ids?.(db) ?? db.column(`SELECT id FROM known_${table} GROUP BY id ORDER BY max(time) DESC, id`)
}

/** Those that most tasks bore out. */
export function mostProven(db: Db, { table }: RecordType, most: number): string[] {
  const sql = `SELECT id FROM known_${table} GROUP BY id
    ORDER BY count(DISTINCT task) DESC, max(time) DESC, id LIMIT ?`
  return db.column(sql, most)
}

export function tasksThatTaught(db: Db, { table }: RecordType, id: string): string[] {
  return db.column(
    `SELECT task FROM known_${table} WHERE id = ? AND task > '' GROUP BY task ORDER BY max(time) DESC`,
    id,
  )
}

export function idsTaughtBy(db: Db, { table }: RecordType, taskId: string): string[] {
  return db.column(`SELECT DISTINCT id FROM known_${table} WHERE task = ?`, taskId)
}

/** Which tasks taught which memories. */
export function proofsOf(db: Db, { table }: RecordType): { id: string; task: string }[] {
  return db.all(`SELECT id, task FROM known_${table} WHERE task > '' GROUP BY id, task ORDER BY max(time) DESC`)
}

/** Without the records that have since been removed. What never was one, such as a pair of files, has no digest as its id. */
export function markedWrong(db: Db): string[] {
  return db
    .column("SELECT id FROM choices WHERE kind = 'wrong' ORDER BY value DESC, id")
    .filter(id => !/^[0-9a-f]{16}$/.test(id) || db.types.some(type => recordOf(db, type, id)))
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

/** How often each result followed the hints of a memory. */
export function resultsOf(db: Db, memory: string): Partial<Record<HintResult, number>> {
  const sql = 'SELECT outcome, count(*) AS times FROM outcomes WHERE memory = ? GROUP BY outcome'
  return Object.fromEntries(
    db.all<{ outcome: string; times: number }>(sql, memory).map(row => [row.outcome, row.times]),
  )
}

/** Each memory's newest row, as search holds it. */
export function indexedRows(db: Db, { table }: RecordType): { id: string; data: string; origin: string }[] {
  return db.all(`SELECT id, data, origin, max(time) AS newest FROM known_${table} GROUP BY id ORDER BY newest DESC, id`)
}

/** Changes with every write, by this connection or another. */
export function stampOf(db: Db): string {
  return db.column("SELECT data_version || ' ' || total_changes() FROM pragma_data_version")[0] ?? ''
}
