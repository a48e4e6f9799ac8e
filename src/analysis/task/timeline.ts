import type { AnalysedStep, Change, Effect, Run } from '../effects.ts'

/** An effect in its place in a task. */
export type PlacedEffect<Kind extends Effect = Effect> = Kind & {
  at: number
  step: AnalysedStep
  /** The step's place in the task, from 1. */
  position: number
  /** Whether the task's work was set aside at the time. */
  stashed: boolean
}

export type Edit = PlacedEffect<Change>
export type CheckRun = PlacedEffect<Run>

export function timelineOf(steps: AnalysedStep[]): PlacedEffect[] {
  const timeline: PlacedEffect[] = []
  let stashed = false
  for (const [index, step] of steps.entries()) {
    for (const effect of step.effects) {
      if (effect.is === 'tree' && (effect.op === 'stash' || effect.op === 'unstash')) stashed = effect.op === 'stash'
      // New work on top of a stash means that the stash was a fresh start, not a look at the old code.
      if (effect.is === 'change' && effect.op === 'update') stashed = false
      timeline.push({ ...effect, at: timeline.length, step, position: index + 1, stashed })
    }
  }
  return timeline
}

export function runsOf(timeline: PlacedEffect[]): CheckRun[] {
  return timeline.filter(effect => effect.is === 'run')
}

export function couldNotRun({ outcome, reading: { errors, tests }, scratch }: Run): boolean {
  const nature = errors[0]?.nature
  return outcome === 'failed' && !tests?.passed && (nature === 'launch' || (nature === 'environment' && !scratch))
}

export function isRunOf({ position, run }: { position: number; run?: Run | undefined }, placed: CheckRun): boolean {
  return placed.position === position && placed.program === run?.program
}
