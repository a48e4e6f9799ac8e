import type { Line } from '../../analysis/attempts/line.ts'
import { placed } from '../../analysis/attempts/line.ts'
import { type Remedy, remedyOf } from '../../analysis/attempts/remedy.ts'
import { diffText } from '../../analysis/diff-text.ts'
import { dayOf } from '../../base/dates.ts'
import type { Description } from '../../store/record-type.ts'
import type { StoredAttempt } from './record.ts'

type Detail = Description['details'][number]

export function describeAttempt(attempt: StoredAttempt): Description {
  const { symptom, failed, end, sessionId, since, time } = attempt
  const remedy = remedyOf(attempt)
  const code = (label: string, line: Line): Detail[] => (line.text ? [{ label, text: placed(line), as: 'code' }] : [])
  const fix = fixOf(attempt, remedy)
  const state = end.is === 'left' ? 'Failing since' : remedy?.is === 'rerun' ? 'Flaky since' : 'Gone since'
  return {
    title: (symptom.sort === 'finding' ? `${symptom.files[0]}: ` : '') + (symptom.text || 'An error that is not shown'),
    sessionId,
    files: symptom.files,
    details: [
      fix ? { label: 'Fix', ...fix } : { label: state, text: dayOf(since ?? time) },
      ...(symptom.cause?.text ? [{ label: 'Error', text: symptom.cause.text }] : []),
      ...code('Failed', failed),
      ...(end.is === 'gone' && remedy?.is !== 'correction' ? code('Proven by', end.rerun) : []),
      ...(end.is === 'left' && end.commit ? [{ label: 'Commit', text: end.commit }] : []),
    ],
  }
}

/** For a person, who may see what is never offered to an agent. What was done, where that proves nothing by today's rules. */
export function fixOf(
  { end, between, edits }: StoredAttempt,
  remedy: Remedy | undefined,
): Omit<Detail, 'label'> | undefined {
  if (end.is !== 'gone' || remedy?.is === 'rerun') return undefined
  if (remedy?.is === 'removal') return { text: `The cause was the stray untracked folder ${remedy.folder}.` }
  const diff = diffText(remedy?.is === 'edit' ? remedy.edits : remedy ? [] : edits)
  const lines = remedy?.is === 'setup' ? remedy.lines : remedy || between.length === 0 ? [end.rerun] : between
  const text = diff || lines.map(placed).join('\n')
  return text ? { text, as: diff ? 'diff' : 'code' } : undefined
}
