import { differenceOf } from '../../analysis/attempts/difference.ts'
import { lineOf, nameOf } from '../../analysis/attempts/line.ts'
import { type Ran, ranIn } from '../../analysis/attempts/ran.ts'
import { isRerun } from '../../analysis/attempts/rerun.ts'
import { showsGone, symptomsOf } from '../../analysis/attempts/scan.ts'
import type { Symptom } from '../../analysis/attempts/symptoms.ts'
import { type AnalysedStep, pathsChangedBy } from '../../analysis/effects.ts'
import type { HintResult } from '../../store/telemetry.ts'
import type { Offer } from './offer.ts'

type Told = Offer | Omit<Offer & { is: 'setup' }, 'lesson'>

/** What came of a repair hint, from all that the task did after it. */
export function resultOf(told: Told, failure: Ran, symptom: Symptom, steps: AnalysedStep[]): HintResult {
  const later = steps.flatMap(ranIn)
  const from = followedAt(told, failure, steps, later)
  if (from < 0) return 'ignored'
  const rerun = later.slice(from).find(ran => ran.end !== 'unknown' && isRerun(ran, failure, true))
  if (!rerun) return 'unchecked'
  if (symptomsOf(rerun).some(({ key }) => key === symptom.key)) return 'in-vain'
  return rerun.end === 'worked' ? 'green' : showsGone(rerun, { symptom, last: failure }) ? 'cleared' : 'unchecked'
}

/** The first of the later programs that ran once the hint had been followed, or -1. */
function followedAt(told: Told, failure: Ran, steps: AnalysedStep[], later: Ran[]): number {
  if (told.is === 'setup') return later.findIndex(ran => told.lines.some(({ text }) => lineOf(ran).text.includes(text)))
  if (told.is === 'edit' || told.is === 'removal') {
    const paths = told.is === 'edit' ? told.edits.map(({ path }) => path) : [told.folder]
    const at = steps.findIndex(step => pathsChangedBy(step).some(path => paths.includes(path)))
    return at < 0 ? -1 : later.filter(({ step }) => steps.indexOf(step) < at).length
  }
  const wanted = told.lesson.end.difference
  return later.findIndex(ran => {
    const { added, removed, folder } = differenceOf(failure, ran)
    const [asked, done] = wanted.added.length > 0 ? [wanted.added, added] : [wanted.removed, removed]
    const isDone = asked.every(part =>
      done.some(one => part.role === one.role && (part.role === 'operand' || nameOf(one) === nameOf(part))),
    )
    return isDone && (wanted.folder === undefined || wanted.folder === folder) && isRerun(ran, failure, true)
  })
}
