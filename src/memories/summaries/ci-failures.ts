import type { TaskAnalysis } from '../../analysis/task/analyse.ts'

const READS_A_CI_LOG =
  /\b(?:gh run view\b.{0,200}--log|(?:gh api|curl)\b.{0,300}\/jobs\/\d+\/(?:logs|trace)|glab (?:ci|job) trace|buildkite-agent job log|bk job log)/

/** The first look at each failure in a CI log that lasting edits followed. No run shows that they fixed it. */
export function ciFailures({ task, netEdits }: TaskAnalysis) {
  const seen = task.steps.slice(0, (netEdits.edits.at(-1)?.position ?? 1) - 1).flatMap((step, i) => {
    const errors = step.shell && READS_A_CI_LOG.test(step.shell.text) ? step.shell.reading.errors : []
    const error = errors.find(({ category }) => category !== 'wrapper')
    return error ? { step, position: i + 1, error } : []
  })
  return seen.filter((one, i) => seen.findIndex(({ error }) => error.key === one.error.key) === i)
}
