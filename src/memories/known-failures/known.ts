import type { Db } from '../../store/db.ts'
import { removeRecords } from '../../store/records.ts'
import type { Failure } from './failures.ts'
import { KNOWN_FAILURE, type KnownFailure } from './record.ts'

const MOST_RECORDS = 5000

const STANDING = `SELECT id, row FROM (SELECT id, rowid AS row, state, max(time) AS newest FROM known_failures GROUP BY id)
  WHERE state != 'passed' ORDER BY newest DESC`

const HAS_SAME_END = `(? LIKE '%/' || (data ->> 'file') OR data ->> 'file' LIKE '%/' || ?)`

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

/** The newest word on a failure from outside a session, unless it has passed since, in any session. */
export function lastWordOn(db: Db, { id, looseId, file, sort }: Failure, sessionId: string): KnownFailure | undefined {
  const newest = (condition: string, ...values: string[]): KnownFailure | undefined => {
    const sql = `SELECT data FROM known_failures WHERE ${condition} AND (state = 'passed' OR data ->> 'sessionId' != ?)
      ORDER BY time DESC, rowid DESC LIMIT 1`
    return db.records<KnownFailure>(sql, ...values, sessionId)[0]
  }
  const fromOtherFolder = (): KnownFailure | undefined => {
    const other = newest(`loose = ? AND ${HAS_SAME_END}`, looseId, file, file)
    return other && newest('id = ?', other.id)
  }
  const record = file
    ? (newest('id = ?', id) ?? fromOtherFolder())
    : newest(sort === 'test' ? 'id = ?' : 'loose = ?', sort === 'test' ? id : looseId)
  return record?.state === 'passed' ? undefined : record
}

export function hasFlakyTests(db: Db): boolean {
  return !!db.get("SELECT 1 FROM known_failures WHERE state = 'flaky'")
}

export function expireKnownFailures(db: Db): void {
  const oldest = 'rowid IN (SELECT rowid FROM known_failures ORDER BY time DESC LIMIT -1 OFFSET ?)'
  removeRecords(db, [KNOWN_FAILURE], oldest, MOST_RECORDS)
}
