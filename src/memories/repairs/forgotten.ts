import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { choiceOf } from '../../store/choices.ts'
import type { Db } from '../../store/db.ts'
import type { Repair } from './record.ts'

/**
 * Format 1 read errors and commands otherwise, so the same repair, learned again from the same log, may get another
 * id. Where that format's record is still there, it lends its id. Where it is not, and the user had forgotten
 * something by then, it may be the very one: nothing is left of it to tell by, so that step's repair is not learned.
 */
export function underStoredIds(db: Db, analysis: TaskAnalysis, repairs: Repair[]): Repair[] {
  if (repairs.length === 0) return repairs
  const { task, substitutions, recoveries } = analysis
  const stored = db.records<Repair>(
    "SELECT data FROM repairs WHERE task = ? AND origin = '' AND +line NOT NULL",
    task.id,
  )
  const mayBeForgotten = task.time <= Number(choiceOf(db, 'setting', 'forgot-until') ?? -1)
  // That format learned from nothing else.
  const checks = new Set([...substitutions, ...recoveries].map(({ failure }) => failure.step.callId))
  return repairs.flatMap(repair => {
    const isLike = ({ callId, fix }: Repair): boolean => callId === repair.callId && fix.kind === repair.fix.kind
    const [olders, isAlone] = [stored.filter(isLike), repairs.filter(isLike).length === 1]
    const older = olders.find(({ trigger }) => trigger === repair.trigger || (isAlone && olders.length === 1))
    if (older) return [{ ...repair, id: older.id, lineTrigger: older.lineTrigger }]
    return mayBeForgotten && checks.has(repair.callId) ? [] : [repair]
  })
}
