import type { Db } from '../../store/db.ts'
import { type TrackRecord, trackRecordOf } from '../../store/telemetry.ts'
import type { Tree } from '../tree.ts'
import type { Repair } from './record.ts'

/** A repair's newest proof, with the standing that all its proofs and hints give it. */
export interface KnownRepair extends Repair, TrackRecord {
  proofs: number
  confidence: number
}

/** Which of a repair's two triggers is meant. */
export type Column = 'cue' | 'line'

/** A hint that was followed in vain outweighs a proof, since a wrong hint costs more than a missing one. */
const WEIGHT_OF_A_MISS = 2
/** A generic error gathers unrelated diffs without end. */
const MOST_DIFFS = 8

/** A proof that is both this clone's and in a shared record, or in several, counts once. */
const PROOFS = `SELECT sum(proofs) AS proofs, sum(weight) AS weight FROM (
  SELECT count(*) AS proofs, total(weight) AS weight FROM repairs WHERE id = ?1 AND origin = ''
  UNION ALL SELECT 1, max(weight) FROM known_repairs shared WHERE id = ?1 AND origin > ''
    AND NOT EXISTS (SELECT 1 FROM repairs WHERE id = ?1 AND task = shared.task AND part = shared.part AND origin = '')
  GROUP BY +task, +part)`

/** Whether the scripts that a command names, or the files that a diff changes, are still there. */
export async function isAlive(tree: Tree, { fix, needs }: Repair): Promise<boolean> {
  if (fix.kind !== 'edit') return tree.meets(needs)
  for (const { path } of fix.changes) if (!(await tree.locate(path))) return false
  return true
}

export function repairOf(db: Db, id: string): KnownRepair | undefined {
  const [newest] = db.records<Repair>(
    'SELECT data FROM known_repairs WHERE id = ? ORDER BY time DESC, origin LIMIT 1',
    id,
  )
  if (!newest) return undefined
  const { proofs = 0, weight = 0 } = db.get<{ proofs: number; weight: number }>(PROOFS, id) ?? {}
  const record = trackRecordOf(db, id)
  return {
    ...newest,
    ...record,
    proofs,
    confidence: (weight + 1) / (weight + 2 + WEIGHT_OF_A_MISS * record.inVain),
  }
}

/** The commands for a failure, and the latest diffs for it in the same file. The best first. */
export function repairsFor(db: Db, trigger: string, file: string | undefined, by: Column = 'cue'): KnownRepair[] {
  const commands = db.column(`SELECT DISTINCT id FROM repairs WHERE ${by} = ? AND place IS NULL`, trigger)
  const sql = `SELECT DISTINCT id FROM repairs WHERE ${by} = ? AND place = ? ORDER BY time DESC LIMIT ${MOST_DIFFS}`
  return ranked(db, [...commands, ...db.column(sql, trigger, file ?? '')])
}

/** Diffs for the same failure in other files. */
export function repairsElsewhere(db: Db, trigger: string, file: string | undefined, by: Column = 'cue'): KnownRepair[] {
  const sql = `SELECT DISTINCT id FROM repairs WHERE ${by} = ? AND place != ? LIMIT ${MOST_DIFFS}`
  return ranked(db, db.column(sql, trigger, file ?? ''))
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

export function ranked(db: Db, ids: string[]): KnownRepair[] {
  return ids.flatMap(id => repairOf(db, id) ?? []).sort((a, b) => b.confidence - a.confidence || b.time - a.time)
}
