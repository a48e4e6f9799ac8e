import { repeats } from '../../analysis/attempts/rerun.ts'
import { isListed } from '../../analysis/attempts/symptoms.ts'
import { covers, isProjectCheck } from '../../analysis/command/command.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { type CheckRun, couldNotRun, isRunOf, runsOf } from '../../analysis/task/timeline.ts'
import { fixOf } from './fixes.ts'

/** The first run of each failure that the work mended, and of each wrong way to run something. */
export function failuresMended(analysis: TaskAnalysis): CheckRun[] {
  const gone = analysis.attempts.filter(({ trail }) => trail.rerun && !isListed(trail.symptom))
  const runs = runsOf(analysis.timeline).filter(run => !run.stashed)
  const mended = runs.filter(run => {
    const own = gone.find(({ trail }) => isRunOf(trail.first, run))
    if (!own) return false
    const { files, command } = fixOf(run, analysis)
    if (command && couldNotRun(run) && own.remedy?.is !== 'setup') return true
    const passes = runs.some(later => later.at > run.at && later.outcome === 'passed' && repeats(later, run))
    const hadHelp = own.attempt.between.some(({ purpose }) => purpose === 'fix' || purpose === 'setup')
    return passes && isProjectCheck(run.command) && (files.length > 0 || command !== '' || hadHelp)
  })
  return mended.filter((run, i) => !mended.slice(0, i).some(earlier => isSameFailure(earlier, run)))
}

function isSameFailure(earlier: CheckRun, later: CheckRun): boolean {
  const [a, b] = [earlier.reading.errors[0], later.reading.errors[0]]
  if (a?.missing && a.missing === b?.missing) return true
  const isVague = !b || a?.category === 'wrapper' || b.category === 'wrapper'
  return (
    covers(earlier.command, later.command) && (a?.key === b?.key || (isVague && later.position - earlier.position <= 2))
  )
}
