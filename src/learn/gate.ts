import { isProjectCheck } from '../analysis/command/job.ts'
import { isProse } from '../analysis/paths.ts'
import type { Repair } from './records.ts'
import { couldNotRun, isHollow, repeats } from './recoveries.ts'
import type { Study } from './study.ts'
import { type CheckRun, runsOf } from './timeline.ts'

/** A check passed after the last edit of code, and none that the task may have broken is left red. */
export function isVerified({ timeline, lasting, recoveries }: Study): boolean {
  const byHand = lasting.edits.filter(edit => edit.by !== 'command')
  const last = (byHand.findLast(edit => !isProse(edit.path)) ?? byHand.at(-1) ?? lasting.edits.at(-1))?.at
  if (last === undefined) return false
  const runs = runsOf(timeline)
  const own = runs.filter(run => !run.stashed && isCheck(run))
  const hollow = recoveries.filter(recovery => isHollow(recovery, lasting.edits)).map(({ pass }) => pass)
  const passes = own.filter(run => run.outcome === 'passed' && !run.alarming && !hollow.includes(run))
  const redBefore = new Set(runs.filter(run => run.stashed).flatMap(run => run.reading.failedTests))
  const isLeftRed = (run: CheckRun): boolean => {
    const { outcome, job, reading, scratch } = run
    if (outcome !== 'failed' || scratch || !isProjectCheck(job) || couldNotRun(run)) return false
    if (reading.failedTests.length > 0 && reading.failedTests.every(test => redBefore.has(test))) return false
    return !passes.some(pass => pass.at > run.at && (repeats(pass, run) || pass.job.purpose === 'commit'))
  }
  return passes.some(pass => pass.at > last) && !own.some(isLeftRed)
}

/** The gate denies by default: routine work in one file leaves only facts and a summary. */
export function isWorthATrace(verified: boolean, fileCount: number, repairs: Repair[]): boolean {
  return verified && (repairs.length > 0 || fileCount > 1)
}

function isCheck({ job }: CheckRun): boolean {
  return isProjectCheck(job) || job.purpose === 'commit' || (job.purpose === 'script' && job.inline === undefined)
}
