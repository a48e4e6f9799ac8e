import { remedyOf } from '../../analysis/attempts/remedy.ts'
import { isListed } from '../../analysis/attempts/symptoms.ts'
import type { Judged, TaskAnalysis } from '../../analysis/task/analyse.ts'
import { lessonIdOf } from '../../evidence/attempts/ids.ts'
import { PASSES, passesOfTask } from '../../evidence/attempts/passes.ts'
import { KNOWN_FAILURE, REPAIR, type StoredAttempt } from '../../evidence/attempts/record.ts'
import { underStoredIds } from '../../evidence/older/relearning.ts'
import { isChosen } from '../../store/choices.ts'
import { type Entry, entriesOf } from '../../store/record-type.ts'
import type { LearnContext } from '../kind.ts'
import { withTree } from './tree.ts'

export async function attemptsOf(analysis: TaskAnalysis, { db, repo, isLive }: LearnContext): Promise<Entry[]> {
  const { task } = analysis
  const isBarred = ({ trail }: Judged): boolean =>
    trail.first.position < 1 && !!db && isChosen(db, 'forgotten', task.taskBefore ?? '')
  const kept = analysis.attempts.filter(one => isWorthKeeping(one) && !isBarred(one))
  const stored = (isLive && repo ? await withTree(kept, task, repo) : kept).map(
    ({ attempt, trail: { first, last, rerun } }): StoredAttempt => ({
      id: lessonIdOf(attempt),
      taskId: task.id,
      sessionId: task.sessionId,
      time: (rerun ?? last).step.time || task.time,
      callId: first.step.callId,
      ...(first.position < 1 && { earlierTaskId: task.taskBefore }),
      ...attempt,
    }),
  )
  const { repairs = [], others = [] } = Object.groupBy(stored, attempt => (hasRepair(attempt) ? 'repairs' : 'others'))
  return [
    ...entriesOf(REPAIR, db ? underStoredIds(db, REPAIR.table, task, repairs) : repairs),
    ...entriesOf(KNOWN_FAILURE, db ? underStoredIds(db, KNOWN_FAILURE.table, task, others) : others),
    ...entriesOf(PASSES, passesOfTask(analysis)),
  ]
}

/** An edit that was too large to keep cannot be told. */
function hasRepair(attempt: StoredAttempt): boolean {
  const remedy = remedyOf(attempt)
  return remedy?.is === 'edit' ? remedy.edits.every(({ hunks }) => hunks.length > 0) : !!remedy && remedy.is !== 'rerun'
}

/** That a test or a finding was mended is in the passes, and a failure of code for the moment is nobody else's. */
function isWorthKeeping({ attempt: { symptom, end }, remedy, trail: { first } }: Judged): boolean {
  if (remedy) return !first.run?.scratch || remedy.is === 'correction' || symptom.sort === 'lack'
  if (isListed(symptom)) return end.is === 'left'
  const listsFailures = !!first.run && first.run.reading.failedTests.length + first.run.reading.diagnostics.length > 0
  if (symptom.sort === 'error' && (listsFailures || first.run?.scratch)) return false
  return symptom.isTelling && symptom.sort !== 'style'
}
