import { weakensTests } from '../../analysis/attempts/hollow.ts'
import { placed } from '../../analysis/attempts/line.ts'
import { repeats } from '../../analysis/attempts/rerun.ts'
import { isListed } from '../../analysis/attempts/symptoms.ts'
import { checkKey, isProjectCheck } from '../../analysis/command/command.ts'
import { isProse } from '../../analysis/paths.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { type CheckRun, couldNotRun, isRunOf, runsOf } from '../../analysis/task/timeline.ts'
import type { Check } from '../../evidence/summaries/record.ts'
import { againstOld, MOST_FAILURES, redFirst } from '../../evidence/summaries/whole.ts'

const HOLLOW = 'it passes only since tests were removed or skipped'

/** How each of the project's checks stood when the task ended, the red ones first. */
export function checksOf(analysis: TaskAnalysis): Check[] {
  const { timeline, netEdits, attempts } = analysis
  const lastEdit = netEdits.edits.findLast(edit => edit.by !== 'command' && !isProse(edit.path))?.at ?? -1
  const runs = runsOf(timeline).filter(
    run => isProjectCheck(run.command) && !run.stashed && !run.scratch && run.outcome !== 'none',
  )
  const firstEdit = timeline.findIndex(effect => effect.is === 'change' && !netEdits.isScratch(effect.path))
  const untouched = runsOf(timeline).filter(run => run.outcome === 'failed' && (run.stashed || run.at < firstEdit))
  const isOvertaken = (run: CheckRun): boolean =>
    (couldNotRun(run) && attempts.some(({ trail }) => trail.rerun && isRunOf(trail.first, run))) ||
    runs.some(
      later =>
        later.at > run.at &&
        later.outcome === 'passed' &&
        (repeats(later, run) || (couldNotRun(run) && later.command.purpose === run.command.purpose)),
    )
  const latest = [...new Map(runs.map(run => [checkKey(run.command), run])).values()]
  const checks = latest
    .filter(run => !isOvertaken(run))
    .map((run): Check => {
      const named = { command: nameOf(run), purpose: run.command.purpose, time: run.step.time }
      if (isHollow(run, analysis)) return { ...named, state: 'red', error: HOLLOW }
      if (run.outcome === 'passed') return { ...named, state: run.at > lastEdit ? 'green' : 'stale', error: '' }
      const { fresh, old } = againstOld(failuresOf(run), untouched.flatMap(failuresOf))
      const error = fresh[0] ?? run.reading.errors[0]?.message ?? old[0] ?? ''
      const failures = { failures: fresh.slice(0, MOST_FAILURES), oldFailures: old.slice(0, MOST_FAILURES) }
      return { ...named, state: 'red', error, ...failures, isEditedSince: run.at < lastEdit }
    })
  return redFirst(checks)
}

/** Whether a run passed only because the edits since that check failed had weakened the tests. */
export function isHollow(pass: CheckRun, { attempts, netEdits }: TaskAnalysis): boolean {
  return attempts.some(({ trail: { first, rerun, symptom } }) => {
    if (pass.outcome !== 'passed' || !first.run || !rerun || !isRunOf(rerun, pass) || isListed(symptom)) return false
    const between = netEdits.edits.filter(({ position, at }) => position > first.position && at < pass.at)
    return weakensTests(first.run, pass, between)
  })
}

function failuresOf({ reading: { errors, failedTests } }: CheckRun): string[] {
  return [...errors.flatMap(error => (error.category === 'wrapper' ? [] : error.message)), ...failedTests]
}

export function nameOf({ command }: CheckRun): string {
  const text = command.inline ? `${command.launcher.find(word => !word.includes('='))} (inline script)` : command.text
  return placed({ text, folder: command.folder })
}
