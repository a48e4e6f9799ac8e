import { checkKey, isProjectCheck } from '../../analysis/command/command.ts'
import { isProse, isTestPath } from '../../analysis/paths.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { type CheckRun, runsOf } from '../../analysis/task/timeline.ts'
import { runsScriptFile } from './reproductions.ts'

/** The last passing run of each check that came after the work. `reruns` are those of reproductions. */
export function finalChecks({ timeline, netEdits }: TaskAnalysis, reruns: CheckRun[]): CheckRun[] {
  const first = netEdits.edits[0]?.at
  if (first === undefined) return []
  const lastOfCode = netEdits.edits.findLast(({ path }) => !isProse(path) && !isTestPath(path))?.at ?? first
  const runs = runsOf(timeline).filter(run => run.at > first && !run.stashed && run.outcome !== 'none')
  const latest = [...new Map(runs.map(run => [checkKey(run.command), run])).values()].filter(
    run => run.outcome === 'passed',
  )
  const scripts = latest.filter(
    run => (runsScriptFile(run) || reruns.includes(run)) && run.at > lastOfCode && !run.alarming,
  )
  const checks = latest.filter(run => isProjectCheck(run.command) || scripts.includes(run))
  return checks.length > 0 ? checks : latest.filter(run => run.command.purpose === 'commit')
}
