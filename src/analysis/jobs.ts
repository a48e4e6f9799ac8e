import type { AnalysedStep } from './effects.ts'

/**
 * A job tests the code as it was at its start. So where files changed while it ran, its pass goes back to the step
 * that started it, and vouches for no later edit. `steps` are the open task's so far. Returns what is left of `end`.
 */
export function withPassAtStart(end: AnalysedStep, startedBy: number, steps: AnalysedStep[]): AnalysedStep {
  const at = steps.findIndex(({ n }) => n === startedBy)
  const runs = end.effects.filter(effect => effect.is === 'run')
  const hasMoved = steps.slice(at + 1).some(({ effects }) => effects.some(({ is }) => is === 'change' || is === 'copy'))
  // What an earlier task did after it started the job is not known here.
  if ((at >= 0 && !hasMoved) || runs.some(({ outcome }) => outcome === 'failed')) return end
  const { shell, ...rest } = end
  const start = steps[at]
  if (start) Object.assign(start, { shell, effects: [...start.effects.filter(({ is }) => is !== 'run'), ...runs] })
  return { ...rest, effects: [] }
}
