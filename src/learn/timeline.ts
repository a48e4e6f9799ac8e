import type { Act, Change, Deed, Run } from '../analysis/acts.ts'

/** An act in its place in a task. */
export type Moment<Kind extends Act = Act> = Kind & {
  at: number
  deed: Deed
  /** The step's place in the task, from 1. */
  position: number
  /** Whether the task's work was set aside at the time. */
  stashed: boolean
}

export type Edit = Moment<Change>
export type CheckRun = Moment<Run>

export function timelineOf(deeds: Deed[]): Moment[] {
  const timeline: Moment[] = []
  let stashed = false
  for (const [index, deed] of deeds.entries()) {
    for (const act of deed.acts) {
      if (act.is === 'tree' && (act.op === 'stash' || act.op === 'unstash')) stashed = act.op === 'stash'
      // New work on top of a stash means that the stash was a fresh start, not a look at the old code.
      if (act.is === 'change' && act.op === 'update') stashed = false
      timeline.push({ ...act, at: timeline.length, deed, position: index + 1, stashed })
    }
  }
  return timeline
}

export function runsOf(timeline: Moment[]): CheckRun[] {
  return timeline.filter(moment => moment.is === 'run')
}
