import type { Gone } from '../../analysis/attempts/attempt.ts'
import { type Remedy, remedyOf } from '../../analysis/attempts/remedy.ts'
import type { Symptom } from '../../analysis/attempts/symptoms.ts'
import type { Db } from '../../store/db.ts'
import { lastPassOf } from './passes.ts'
import type { StoredAttempt } from './record.ts'

/** The attempts that share a symptom and a remedy, by the newest of them. */
export interface Lesson<Of extends Remedy = Remedy> extends StoredAttempt {
  end: Gone
  remedy: Of
  /** The sessions that proved it. */
  proofs: number
  /** Whether the plain command has since worked, or the edit was taken out again. */
  hasEnded: boolean
}

/** One time that a failure was paid for. */
export interface Cost {
  taskId: string
  sessionId: string
  time: number
  steps: number
}

/** A generic error gathers unrelated remedies without end. */
const MOST_OF_A_SORT = 8
const MOST_RECENT = 400

/** The lessons about a symptom, newest first: its commands, and then its edits, those for the same file first. */
export function lessonsFor(db: Db, { key, files: [file = ''] }: Pick<Symptom, 'key' | 'files'>): Lesson[] {
  const newest = (where: string, ...values: string[]): string[] =>
    db.column(
      `SELECT id FROM repairs WHERE cue = ? AND ${where}
       GROUP BY id ORDER BY max(time) DESC, max(rowid) DESC LIMIT ${MOST_OF_A_SORT}`,
      key,
      ...values,
    )
  const elsewhere = `SELECT DISTINCT id FROM repairs WHERE cue = ? AND remedy = 'edit' AND file != ? LIMIT ${MOST_OF_A_SORT}`
  return lessonsWith(
    db,
    [
      ...newest("remedy IN ('correction', 'setup', 'removal')"),
      ...newest("remedy = 'edit' AND file = ?", file),
      ...db.column(elsewhere, key, file),
    ],
    key,
  )
}

/** The latest corrections, newest first. */
export function latestCorrections(db: Db): Lesson[] {
  const sql = `SELECT id FROM repairs WHERE remedy = 'correction' ORDER BY time DESC, rowid DESC LIMIT ${MOST_RECENT}`
  return lessonsWith(db, [...new Set(db.column(sql))])
}

/** For each of the latest set-ups that are no fixers, its newest lesson. */
export function latestSetupLessons(db: Db): Lesson[] {
  const sql = `SELECT id, max(time) AS newest FROM (
      SELECT id, time, data FROM repairs WHERE remedy = 'setup' ORDER BY time DESC LIMIT ${MOST_RECENT / 2}
    ) WHERE data ->> '$.symptom.sort' != 'style'
    GROUP BY data -> '$.between', data -> '$.end.passed' ORDER BY newest DESC LIMIT ${MOST_OF_A_SORT * 2}`
  return lessonsWith(db, db.column(sql))
}

/** Those that are proven: by one attempt that is sure, or in two sessions. */
export function lessonsWith(db: Db, ids: string[], key: string | null = null): Lesson[] {
  return ids.flatMap(id => {
    // An id of an older format may also hold attempts that prove nothing, or that are about another error.
    const proving = 'FROM known_repairs WHERE id = ? AND +remedy NOT NULL AND +cue = coalesce(?, +cue)'
    const [newest] = db.records<StoredAttempt>(`SELECT data ${proving} ORDER BY time DESC, origin LIMIT 1`, id, key)
    const remedy = newest && remedyOf(newest)
    if (!newest || !remedy || newest.end.is !== 'gone') return []
    const proofs = db.column<number>(`SELECT count(DISTINCT session) ${proving}`, id, key)[0] ?? 0
    const hasEnded = remedy.is !== 'setup' && lastPassOf(db, newest.endedBy) > newest.time
    return remedy.isSure || proofs > 1 ? [{ ...newest, end: newest.end, remedy, proofs, hasEnded }] : []
  })
}

export function lessonsOfTasks(db: Db, taskIds: string[]): Lesson[] {
  const sql = 'SELECT DISTINCT id FROM known_repairs WHERE task IN (SELECT value FROM json_each(?))'
  return lessonsWith(db, db.column(sql, JSON.stringify(taskIds)))
}

/** Each time that a symptom was paid for, with or without a remedy, or else only by the attempts with this id. */
export function costsOf(db: Db, key: string, id?: string): Cost[] {
  const of = (table: string): string =>
    `SELECT task AS taskId, session AS sessionId, time, steps FROM known_${table} WHERE ${id ? 'id' : 'cue'} = ?1`
  return db.all(`${of('repairs')} UNION ALL ${of('known_failures')}`, id ?? key)
}
