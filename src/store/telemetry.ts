import type { Sentence } from '../base/phrases.ts'
import { isChosen } from './choices.ts'
import type { Db } from './db.ts'

const MOST_HINTS = 5000

/**
 * A repair that was followed turned the check `green`, `cleared` its error from a check that stayed red, was
 * `in-vain`, or went `unchecked`. A file or a command that a hint named is `adopted` when it is then used. With no
 * later step, it is `unknown`.
 */
export type HintResult = 'green' | 'cleared' | 'in-vain' | 'unchecked' | 'adopted' | 'ignored' | 'unknown'

export interface HintRecord {
  id: string
  time: number
  sessionId: string
  kind: string
  chars: number
  outcomes: { memory: string; outcome: HintResult }[]
  /** Gone once its task, or every memory in it, is forgotten. */
  said?: { text: string; why: Sentence; taskId: string; memories: string[] }
}

/** A hint that is already there gets its results anew, as a later turn may have settled them. */
export function saveHints(db: Db, records: HintRecord[]): void {
  if (records.length === 0) return
  for (const { said, ...record } of records) {
    const { id, time, kind, sessionId, outcomes } = record
    const isKept = said && ![said.taskId, ...said.memories].some(one => isChosen(db, 'forgotten', one))
    const data = JSON.stringify(isKept ? { ...record, said } : record)
    // The stored text stays, as `forget` may have cut it.
    const keepText = "UPDATE SET data = json_set(data, '$.outcomes', excluded.data -> '$.outcomes')"
    db.run(`INSERT INTO hints VALUES (?, ?, ?, ?, ?) ON CONFLICT DO ${keepText}`, id, time, kind, data, sessionId)
    for (const { memory, outcome } of outcomes)
      db.run('INSERT OR REPLACE INTO outcomes VALUES (?, ?, ?, ?)', id, memory, time, outcome)
  }
  const dropped = db.column(
    'DELETE FROM hints WHERE id IN (SELECT id FROM hints ORDER BY time DESC LIMIT -1 OFFSET ?) RETURNING id',
    MOST_HINTS,
  )
  for (const id of dropped) db.run('DELETE FROM outcomes WHERE hint = ?', id)
}

/** Oldest first, and without their text. */
export function allHints(db: Db): HintRecord[] {
  return db.records("SELECT json_remove(data, '$.said') FROM hints ORDER BY time, id")
}

/** Whether a memory was followed in vain twice, and more often than not. */
export function isDiscredited(db: Db, memory: string): boolean {
  const sql =
    "SELECT outcome FROM outcomes WHERE memory = ? AND outcome IN ('green', 'cleared', 'in-vain', 'unchecked')"
  const followed = db.column<HintResult>(sql, memory)
  const inVain = followed.filter(result => result === 'in-vain').length
  return inVain >= 2 && inVain > followed.length / 2
}
