import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { type CheckRun, type PlacedEffect, runsOf } from '../../analysis/task/timeline.ts'
import { nameOf } from './checks.ts'
import type { KeptStep } from './record.ts'

const MOST_FILES = 8

/** What came between a failure and the run that no longer showed it. */
export function fixOf(failure: CheckRun, analysis: TaskAnalysis): NonNullable<KeptStep['fix']> {
  const { recoveries, substitutions, netEdits, timeline } = analysis
  const standIn = substitutions.find(one => one.failure === failure)?.standIn
  if (standIn) return { files: [], command: nameOf(standIn) }
  const end = recoveries.find(one => one.failure === failure)?.cleared.at ?? timeline.length
  const isBetween = ({ at }: PlacedEffect): boolean => at > failure.at && at < end
  const edited = [...new Set(netEdits.edits.filter(isBetween).map(edit => edit.path))]
  const named = edited.filter(path => failure.reading.errors.some(error => error.files.includes(path)))
  const command = runsOf(timeline).findLast(
    run => isBetween(run) && run.outcome !== 'failed' && /^(?:setup|fix)$/.test(run.command.purpose),
  )
  return {
    files: [...new Set([...named, ...edited])].slice(0, MOST_FILES),
    command: command ? nameOf(command) : '',
  }
}
