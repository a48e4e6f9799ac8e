import { covers, isProjectCheck } from '../../analysis/command/command.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { type CheckRun, type PlacedEffect, runsOf } from '../../analysis/task/timeline.ts'

/** The first run of each failure that the work mended, and of each wrong way to run something. */
export function failuresMended(analysis: TaskAnalysis): CheckRun[] {
  const { recoveries, substitutions, netEdits, timeline } = analysis
  const fixers = fixerRuns(analysis)
  const changedBetween = (from: PlacedEffect, to: PlacedEffect): boolean =>
    [...netEdits.edits, ...fixers].some(edit => edit.at > from.at && edit.at < to.at) ||
    runsOf(timeline).some(run => run.command.purpose === 'setup' && run.at > from.at && run.at < to.at)
  const real = recoveries
    .filter(({ failure, cleared }) => isProjectCheck(failure.command) && changedBetween(failure, cleared))
    .map(({ failure }) => failure)
  const wrongWays = substitutions.map(({ failure }) => failure)
  const firstOfEach = (runs: CheckRun[]): CheckRun[] =>
    runs.filter((run, i) => !runs.slice(0, i).some(earlier => isSameFailure(earlier, run)))
  return [...firstOfEach(real), ...firstOfEach(wrongWays)]
}

function isSameFailure(earlier: CheckRun, later: CheckRun): boolean {
  const [a, b] = [earlier.reading.errors[0], later.reading.errors[0]]
  if (a?.missing && a.missing === b?.missing) return true
  const isVague = a?.category === 'wrapper' || b?.category === 'wrapper'
  return (
    covers(earlier.command, later.command) && (a?.key === b?.key || (isVague && later.position - earlier.position <= 2))
  )
}

/** The runs of formatters and the like that rewrote files. */
export function fixerRuns({ timeline, netEdits }: TaskAnalysis): CheckRun[] {
  const rewrote = ({ command, changedState, reading }: CheckRun): boolean =>
    command.purpose === 'fix' && (reading.rewroteFiles ?? changedState)
  return netEdits.edits.length > 0 ? runsOf(timeline).filter(rewrote) : []
}
