import { isUnknown } from '../../analysis/command/tools.ts'
import { isTestPath } from '../../analysis/paths.ts'
import { redact } from '../../analysis/redact/index.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { type CheckRun, runsOf } from '../../analysis/task/timeline.ts'
import { printable } from '../../base/text.ts'

interface Reproduction {
  before: CheckRun
  after: CheckRun
  /** The error, or else a line that it printed before the work and not after. */
  shown: string | undefined
}

const LONGEST_OUTPUT = 8000
/** A generator's output changes with the work too. */
const GENERATES =
  /^[\W\d]{0,8}(?:successfully )?(?:created|generated|wrote|applied|migrated|seeded) |已(?:生成|创建|写入)/im

/** A reproduction often prints the fault and exits 0. What marks it is that the work changes its output. */
export function reproductionOf({ timeline, netEdits }: TaskAnalysis): Reproduction | undefined {
  const first = netEdits.edits.find(({ path }) => !isTestPath(path))?.at ?? -1
  const candidates = runsOf(timeline).filter(run => isUnknown(run.command.purpose) && run.outcome !== 'none')
  const keyOf = (run: CheckRun): string =>
    runsScriptFile(run) ? run.command.runner : `${run.command.runner} ${run.command.text}`
  for (const runs of Map.groupBy(candidates, keyOf).values()) {
    const earlier = runs.filter(run => run.at < first)
    const after = runs.findLast(run => run.at > first)
    // The mend may have been tried out before the edit that lasted.
    const last = earlier.findLast(run =>
      run === earlier.at(-1) ? run.outputDigest !== after?.outputDigest : run.alarming && run.outcome === 'passed',
    )
    if (!last || after?.outcome !== 'passed' || after.alarming) continue
    if (!after.scratch && GENERATES.test(after.step.shell?.output.slice(-LONGEST_OUTPUT) ?? '')) continue
    const isMistake = (run: CheckRun): boolean =>
      run.outcome === 'failed' && run.reading.errors[0]?.key !== last.reading.errors[0]?.key
    const before = earlier.find(run => !isMistake(run)) ?? last
    const error = before.outcome === 'failed' || before.alarming ? before.reading.errors[0]?.message : undefined
    return { before, after, shown: error ?? lineGone(before, after) }
  }
  return undefined
}

/** Whether a run is of a script that stands in a file, and so may be meant as a check. */
export function runsScriptFile({ command }: CheckRun): boolean {
  return command.purpose === 'script' && command.inline === undefined
}

/** The whole output is redacted first, as a line of a key is no secret by its own shape. */
function lineGone(before: CheckRun, after: CheckRun): string | undefined {
  const linesOf = ({ step }: CheckRun): string[] =>
    printable(redact((step.shell?.output ?? '').slice(0, LONGEST_OUTPUT)))
      .split('\n', 100)
      .map(line => line.trim())
  const still = new Set(linesOf(after))
  return linesOf(before).find(line => /[\p{L}\d]/u.test(line) && line.length < 500 && !still.has(line))
}
