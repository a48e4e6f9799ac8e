import { checkKey, isProjectCheck } from '../../analysis/command/command.ts'
import { isProse } from '../../analysis/paths.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { couldNotRun, repeats } from '../../analysis/task/recoveries.ts'
import { type CheckRun, runsOf } from '../../analysis/task/timeline.ts'
import type { Check } from './record.ts'

/** How each of the project's checks stood when the task ended, the red ones first. */
export function checksOf({ timeline, netEdits }: TaskAnalysis): Check[] {
  const lastEdit = netEdits.edits.findLast(edit => edit.by !== 'command' && !isProse(edit.path))?.at ?? -1
  const runs = runsOf(timeline).filter(
    run => isProjectCheck(run.command) && !run.stashed && !run.scratch && run.outcome !== 'none' && !couldNotRun(run),
  )
  const latest = [...new Map(runs.map(run => [checkKey(run.command), run])).values()]
  const checks = latest
    .filter(run => !latest.some(later => later.at > run.at && later.outcome === 'passed' && repeats(later, run)))
    .map((run): Check => {
      const state = run.outcome === 'failed' ? 'red' : run.at > lastEdit ? 'green' : 'stale'
      return { command: nameOf(run), state, error: state === 'red' ? (run.reading.errors[0]?.message ?? '') : '' }
    })
  return (['red', 'green', 'stale'] as const).flatMap(wanted => checks.filter(({ state }) => state === wanted))
}

export function nameOf({ command }: CheckRun): string {
  const text = command.inline ? `${command.launcher.find(word => !word.includes('='))} (inline script)` : command.text
  return command.folder ? `${text} (in ${command.folder})` : text
}
