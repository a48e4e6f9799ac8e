import type { Repair } from '../learn/records.ts'
import { isChosen } from './choices.ts'
import type { Db } from './db.ts'
import { type TrackRecord, trackRecordOf } from './telemetry.ts'

/** A repair's newest proof, with the standing that all its proofs and hints give it. */
export interface KnownRepair extends Repair, TrackRecord {
  proofs: number
  confidence: number
}

/** A hint that was followed in vain outweighs a proof, since a wrong hint costs more than a missing one. */
const WEIGHT_OF_A_MISS = 2
const MOST_CANDIDATES = 8

export function addRepair(db: Db, repair: Repair, origin: string): void {
  const { id, taskId, sessionId, callId, trigger, time, weight } = repair
  if (isChosen(db, 'forgotten', id) || isChosen(db, 'forgotten', taskId)) return
  const place = repair.fix.kind === 'edit' ? (repair.error.files[0] ?? '') : null
  const values = [
    id,
    `${sessionId} ${taskId} ${callId}`,
    origin,
    taskId,
    trigger,
    place,
    time,
    weight,
    JSON.stringify(repair),
  ]
  db.run('INSERT OR REPLACE INTO repairs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)', ...values)
}

export function repairOf(db: Db, id: string): KnownRepair | undefined {
  const [newest] = db.records<Repair>(
    'SELECT data FROM known_repairs WHERE id = ? ORDER BY time DESC, proof, origin LIMIT 1',
    id,
  )
  if (!newest) return undefined
  const { proofs = 0, weight = 0 } =
    db.get<{ proofs: number; weight: number }>(
      `SELECT count(*) AS proofs, sum(weight) AS weight
     FROM (SELECT max(weight) AS weight FROM known_repairs WHERE id = ? GROUP BY proof)`,
      id,
    ) ?? {}
  const record = trackRecordOf(db, id)
  return {
    ...newest,
    ...record,
    proofs,
    confidence: (weight + 1) / (weight + 2 + WEIGHT_OF_A_MISS * record.inVain),
  }
}

/**
 * The best first. A generic error gathers unrelated diffs without end, so beside the commands only a few
 * are weighed: the latest for the error's own file, and some for any.
 */
export function repairsFor(db: Db, trigger: string, file: string | undefined): KnownRepair[] {
  const latest = (where: string, ...values: string[]): string[] =>
    db.column(`SELECT DISTINCT id FROM repairs WHERE cue = ? AND ${where} LIMIT ${MOST_CANDIDATES}`, trigger, ...values)
  const commands = db.column('SELECT DISTINCT id FROM repairs WHERE cue = ? AND place IS NULL', trigger)
  return ranked(db, [
    ...new Set([...commands, ...latest('place = ? ORDER BY time DESC', file ?? ''), ...latest('place IS NOT NULL')]),
  ])
}

export function repairsOfTasks(db: Db, taskIds: string[]): KnownRepair[] {
  return ranked(
    db,
    db.column(
      'SELECT DISTINCT id FROM known_repairs WHERE task IN (SELECT value FROM json_each(?))',
      JSON.stringify(taskIds),
    ),
  )
}

export function allRepairs(db: Db): KnownRepair[] {
  return ranked(db, db.column('SELECT DISTINCT id FROM known_repairs'))
}

export function ranked(db: Db, ids: string[]): KnownRepair[] {
  return ids.flatMap(id => repairOf(db, id) ?? []).sort((a, b) => b.confidence - a.confidence || b.time - a.time)
}
