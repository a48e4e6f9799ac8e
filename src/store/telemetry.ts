import type { HintRecord, Outcome } from '../memories/repairs/followed.ts'
import type { Db } from './db.ts'

const MOST_HINTS = 5000
const QUIET_AFTER_IGNORED = 3
const QUIET_FOR_MS = 30 * 24 * 3600 * 1000

export interface TrackRecord {
  given: number
  followed: number
  turnedGreen: number
  inVain: number
}

/** Replaces earlier records of the same hints, whose outcomes a later turn may have settled. */
export function saveHints(db: Db, records: HintRecord[]): void {
  if (records.length === 0) return
  for (const record of records) {
    const { id, time, kind, outcomes } = record
    db.run('INSERT OR REPLACE INTO hints VALUES (?, ?, ?, ?)', id, time, kind, JSON.stringify(record))
    for (const { memory, outcome } of outcomes)
      db.run('INSERT OR REPLACE INTO outcomes VALUES (?, ?, ?, ?)', id, memory, time, outcome)
  }
  const dropped = db.column(
    'DELETE FROM hints WHERE id IN (SELECT id FROM hints ORDER BY time DESC LIMIT -1 OFFSET ?) RETURNING id',
    MOST_HINTS,
  )
  for (const id of dropped) db.run('DELETE FROM outcomes WHERE hint = ?', id)
}

/** Oldest first. */
export function allHints(db: Db): HintRecord[] {
  return db.records('SELECT data FROM hints ORDER BY time, id')
}

export function trackRecordOf(db: Db, memory: string): TrackRecord {
  const outcomes = db.column<Outcome>('SELECT outcome FROM outcomes WHERE memory = ?', memory)
  const count = (...kinds: Outcome[]): number => outcomes.filter(outcome => kinds.includes(outcome)).length
  return {
    given: outcomes.length,
    followed: count('green', 'cleared', 'in-vain', 'unchecked'),
    turnedGreen: count('green'),
    inVain: count('in-vain'),
  }
}

export function pairId(from: string, to: string): string {
  return `${from} → ${to}`
}

/** A pair that keeps being ignored goes quiet for a time. */
export function isQuiet(db: Db, from: string, to: string): boolean {
  const latest = db.column<Outcome>(
    "SELECT outcome FROM outcomes WHERE memory = ? AND time > ? AND outcome != 'unknown' ORDER BY time DESC LIMIT ?",
    pairId(from, to),
    Date.now() - QUIET_FOR_MS,
    QUIET_AFTER_IGNORED,
  )
  return latest.length === QUIET_AFTER_IGNORED && latest.every(outcome => outcome === 'ignored')
}
