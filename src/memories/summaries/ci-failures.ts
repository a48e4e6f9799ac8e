import type { AnalysedStep } from '../../analysis/effects.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'

export interface CiFailure {
  step: AnalysedStep
  position: number
  error: string
  /** The files that were edited next. */
  files: string[]
}

const READS_A_CI_LOG =
  /\b(?:gh run view\b.{0,200}--log|(?:gh api|curl)\b.{0,300}\/jobs\/\d+\/(?:logs|trace)|glab (?:ci|job) trace|buildkite-agent job log|bk job log)/
const MOST_FILES = 8

/** The first look at each failure in a CI log that lasting edits followed. */
export function ciFailures({ task, netEdits }: TaskAnalysis): CiFailure[] {
  const failures = new Map<string, CiFailure>()
  for (const [i, step] of task.steps.entries()) {
    if (!step.shell || !READS_A_CI_LOG.test(step.shell.text)) continue
    const error = step.shell.reading.errors.find(({ category }) => category !== 'wrapper')
    const edited = netEdits.edits.filter(edit => edit.position > i + 1).map(edit => edit.path)
    if (!error || edited.length === 0 || failures.has(error.key)) continue
    const files = [...new Set(edited)].slice(0, MOST_FILES)
    failures.set(error.key, { step, position: i + 1, error: error.message, files })
  }
  return [...failures.values()]
}
