import { repeats } from '../../analysis/attempts/rerun.ts'
import { checkKey, isProjectCheck } from '../../analysis/command/command.ts'
import { isProse, isTestPath } from '../../analysis/paths.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { type CheckRun, couldNotRun, runsOf } from '../../analysis/task/timeline.ts'
import { isHollow } from './checks.ts'
import { runsScriptFile } from './reproductions.ts'

/** The last passing run of each check that came after the work. `rerun` is that of a reproduction. */
export function finalChecks({ timeline, netEdits }: TaskAnalysis, rerun: CheckRun | undefined): CheckRun[] {
  const first = netEdits.edits[0]?.at
  if (first === undefined) return []
  const lastOfCode = netEdits.edits.findLast(({ path }) => !isProse(path) && !isTestPath(path))?.at ?? first
  const runs = runsOf(timeline).filter(run => run.at > first && !run.stashed && run.outcome !== 'none')
  const latest = [...new Map(runs.map(run => [checkKey(run.command), run])).values()].filter(
    run => run.outcome === 'passed',
  )
  const scripts = latest.filter(run => (runsScriptFile(run) || run === rerun) && run.at > lastOfCode && !run.alarming)
  const checks = latest.filter(run => isProjectCheck(run.command) || scripts.includes(run))
  return checks.length > 0 ? checks : latest.filter(run => run.command.purpose === 'commit')
}

/** A check passed after the last edit of code, and none that the task may have broken is left red. */
export function isVerified(analysis: TaskAnalysis): boolean {
  const { timeline, netEdits } = analysis
  const byHand = netEdits.edits.filter(edit => edit.by !== 'command')
  const last = (byHand.findLast(edit => !isProse(edit.path)) ?? byHand.at(-1) ?? netEdits.edits.at(-1))?.at
  if (last === undefined) return false
  const runs = runsOf(timeline)
  const own = runs.filter(run => !run.stashed && isCheck(run))
  const passes = own.filter(run => run.outcome === 'passed' && !run.alarming && !isHollow(run, analysis))
  const redBefore = new Set(runs.filter(run => run.stashed).flatMap(run => run.reading.failedTests))
  const isLeftRed = (run: CheckRun): boolean => {
    const { outcome, command, reading, scratch } = run
    if (outcome !== 'failed' || scratch || !isProjectCheck(command) || couldNotRun(run)) return false
    if (reading.failedTests.length > 0 && reading.failedTests.every(test => redBefore.has(test))) return false
    return !passes.some(pass => pass.at > run.at && (repeats(pass, run) || pass.command.purpose === 'commit'))
  }
  return passes.some(pass => pass.at > last) && !own.some(isLeftRed)
}

function isCheck(run: CheckRun): boolean {
  return isProjectCheck(run.command) || run.command.purpose === 'commit' || runsScriptFile(run)
}
