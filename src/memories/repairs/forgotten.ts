import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { choiceOf } from '../../store/choices.ts'
import type { Db } from '../../store/db.ts'
import type { Repair } from './record.ts'

/** Format 1 read errors and commands otherwise, so a repair that is learned again from its log may get another id. */

/** Each repair under the id that format 1 gave it, and none that the user may have forgotten then. */
export function underStoredIds(db: Db, analysis: TaskAnalysis, repairs: Repair[]): Repair[] {
  if (repairs.length === 0) return repairs
  const [stored, forgotten] = [storedOf(db, analysis), mayBeForgotten(db, analysis)]
  return repairs.flatMap(repair => {
    const isLike = ({ callId, fix }: Repair): boolean => callId === repair.callId && fix.kind === repair.fix.kind
    const [olders, isAlone] = [stored.filter(isLike), repairs.filter(isLike).length === 1]
    const older = olders.find(({ trigger }) => trigger === repair.trigger || (isAlone && olders.length === 1))
    if (older) return [{ ...repair, id: older.id, lineTrigger: older.lineTrigger }]
    return forgotten.has(repair.callId) ? [] : [repair]
  })
}

/**
 * The failed calls of which format 1 could have kept a repair, and has none, where the user had forgotten something
 * by then. Nothing is left of a forgotten repair to tell it by, so these calls teach nothing.
 */
export function mayBeForgotten(db: Db, analysis: TaskAnalysis): Set<string> {
  const { task, substitutions, recoveries } = analysis
  if (task.time > Number(choiceOf(db, 'setting', 'forgot-until') ?? -1)) return new Set()
  const mended = new Set([...substitutions, ...recoveries].map(({ failure }) => failure.step.callId))
  return mended.difference(new Set(storedOf(db, analysis).map(({ callId }) => callId)))
}

function storedOf(db: Db, { task }: TaskAnalysis): Repair[] {
  return db.records("SELECT data FROM repairs WHERE task = ? AND origin = '' AND +line NOT NULL", task.id)
}
