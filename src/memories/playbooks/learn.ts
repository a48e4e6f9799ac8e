import { remedyOf } from '../../analysis/attempts/remedy.ts'
import { REPAIR } from '../../evidence/attempts/record.ts'
import type { Playbook } from '../../evidence/playbooks/record.ts'
import { SUMMARY } from '../../evidence/summaries/record.ts'
import { stepsByRole } from '../../evidence/summaries/steps-by-role.ts'
import { recordsIn } from '../../store/record-type.ts'
import type { LearnContext } from '../kind.ts'

const KINDS = {
  correction: 'substitute',
  setup: 'prerequisite',
  removal: 'prerequisite',
  rerun: 'prerequisite',
  edit: 'edit',
} as const

/** Routine work in one file leaves none: it takes a verified change with a repair, or across several files. */
export function playbooksOf(context: LearnContext): Playbook[] {
  const [summary] = recordsIn(context.learned, SUMMARY)
  const repairs = recordsIn(context.learned, REPAIR).map(attempt => ({
    ...attempt,
    kind: KINDS[remedyOf(attempt)?.is ?? 'setup'],
  }))
  if (!summary?.verified || (repairs.length === 0 && summary.files.length < 2)) return []
  const { id, sessionId, time, intent, files } = summary
  const mended = repairs.filter(({ kind, symptom }) => kind === 'edit' && symptom.isTelling)
  return [
    {
      id,
      sessionId,
      time,
      intent,
      steps: stepsByRole(summary),
      files,
      guards: context.guards,
      errors: [...new Set(mended.map(({ symptom }) => symptom.text))],
      repairs: [...new Map(repairs.map(({ id, kind }) => [id, { id, kind }])).values()],
    },
  ]
}
