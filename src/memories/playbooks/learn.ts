import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { recordsIn } from '../../store/record-type.ts'
import type { LearnContext } from '../kind.ts'
import { REPAIR } from '../repairs/record.ts'
import { SUMMARY } from '../summaries/record.ts'
import { stepsByRole } from '../summaries/steps-by-role.ts'
import { guardsOf } from './guards.ts'
import type { Playbook } from './record.ts'

/** Routine work in one file leaves none: it takes a verified change with a repair, or across several files. */
export async function playbooksOf({ netEdits }: TaskAnalysis, context: LearnContext): Promise<Playbook[]> {
  const [summary] = recordsIn(context.learned, SUMMARY)
  const repairs = recordsIn(context.learned, REPAIR)
  if (!summary?.verified || (repairs.length === 0 && summary.files.length < 2)) return []
  const { id, sessionId, time, intent, files } = summary
  const mended = repairs.filter(({ fix, error }) => fix.kind === 'edit' && error.distinctive)
  return [
    {
      id,
      sessionId,
      time,
      intent,
      steps: stepsByRole(summary),
      files,
      guards: await guardsOf(netEdits, context),
      errors: [...new Set(mended.map(({ error }) => error.message))],
      repairs: [...new Map(repairs.map(({ id, fix }) => [id, { id, kind: fix.kind }])).values()],
    },
  ]
}
