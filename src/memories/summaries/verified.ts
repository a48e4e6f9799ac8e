import { repeats } from '../../analysis/attempts/rerun.ts'
import { isProjectCheck } from '../../analysis/command/command.ts'
import { isProse } from '../../analysis/paths.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { couldNotRun, isHollow } from '../../analysis/task/recoveries.ts'
import { type CheckRun, runsOf } from '../../analysis/task/timeline.ts'
import { runsScriptFile } from './reproductions.ts'

/** A check passed after the last edit of code, and none that the task may have broken is left red. */
export function isVerified({ timeline, netEdits, recoveries }: TaskAnalysis): boolean {
  const byHand = netEdits.edits.filter(edit => edit.by !== 'command')
  const last = (byHand.findLast(edit => !isProse(edit.path)) ?? byHand.at(-1) ?? netEdits.edits.at(-1))?.at
  if (last === undefined) return false
  const runs = runsOf(timeline)
  const own = runs.filter(run => !run.stashed && isCheck(run))
  const hollow = recoveries.filter(recovery => isHollow(recovery, netEdits.edits)).map(({ pass }) => pass)
  const passes = own.filter(run => run.outcome === 'passed' && !run.alarming && !hollow.includes(run))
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
