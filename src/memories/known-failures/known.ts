import type { Db } from '../../store/db.ts'
import { removeRecords } from '../../store/records.ts'
import { type Failure, isSameFailure } from './failures.ts'
import { KNOWN_FAILURE, type KnownFailure } from './record.ts'

const MOST_RECORDS = 5000

const STANDING = `SELECT id, row FROM (SELECT id, rowid AS row, state, max(time) AS newest FROM known_failures GROUP BY id)
  WHERE state != 'passed' ORDER BY newest DESC`

export function standingIds(db: Db): string[] {
  return db.column(STANDING)
}

/** What was failing or flaky as a task began, by the word of other tasks. */
export function standingBefore(db: Db, task: { id: string; lastTime: number }): KnownFailure[] {
  return db.records(
    `SELECT data FROM known_failures WHERE rowid IN (SELECT row FROM (
       SELECT rowid AS row, state, max(time) FROM known_failures WHERE task != ? AND time <= ? GROUP BY id)
     WHERE state != 'passed')`,
    task.id,
    task.lastTime || Number.MAX_SAFE_INTEGER,
  )
}

/** Finds the newest word on a failure from outside a session, unless it has passed since, in any session. */
export function lastWordsIn(db: Db, sessionId: string): (failure: Failure) => KnownFailure | undefined {
  const newest = (column: 'id' | 'loose', key: string): KnownFailure | undefined => {
    const sql = `SELECT data FROM known_failures WHERE ${column} = ? AND (state = 'passed' OR data ->> 'sessionId' != ?)
      ORDER BY time DESC, rowid DESC LIMIT 1`
    return db.records<KnownFailure>(sql, key, sessionId)[0]
  }
  // One message may stand in hundreds of files, so its records are read once.
  const alike = new Map<string, KnownFailure[]>()
  const fromOtherFolder = (failure: Failure): KnownFailure | undefined => {
    const sql = "SELECT data FROM known_failures WHERE loose = ? AND state != 'passed' GROUP BY id"
    const records = alike.get(failure.looseId) ?? db.records<KnownFailure>(sql, failure.looseId)
    alike.set(failure.looseId, records)
    const other = records.find(known => isSameFailure(known, failure))
    return other && newest('id', other.id)
  }
  return failure => {
    const { id, looseId, file, sort } = failure
    const own = file || sort === 'test' ? newest('id', id) : newest('loose', looseId)
    const record = own ?? (file ? fromOtherFolder(failure) : undefined)
    return record?.state === 'passed' ? undefined : record
  }
}

export function hasFlakyTests(db: Db): boolean {
  return !!db.get("SELECT 1 FROM known_failures WHERE state = 'flaky'")
}

export function expireKnownFailures(db: Db): void {
  const oldest = 'rowid IN (SELECT rowid FROM known_failures ORDER BY time DESC LIMIT -1 OFFSET ?)'
  removeRecords(db, [KNOWN_FAILURE], oldest, MOST_RECORDS)
}
