import { type NetEdits, netEditsOf } from './net-edits.ts'
import { type Recovery, recoveriesOf } from './recoveries.ts'
import { type Substitution, substitutionsOf } from './substitutions.ts'
import type { Task } from './tasks.ts'
import { type PlacedEffect, timelineOf } from './timeline.ts'

/** A task with what the slicer, the repairs and the facts all need to know of it. */
export interface TaskAnalysis {
  task: Task
  timeline: PlacedEffect[]
  netEdits: NetEdits
  recoveries: Recovery[]
  substitutions: Substitution[]
}

export function analyseTask(task: Task): TaskAnalysis {
  const seen = timelineOf(task.steps)
  const netEdits = netEditsOf(task, seen)
  // Only now is it known which of the task's files were not meant to stay.
  const timeline = seen.map(effect => {
    if (effect.is !== 'run') return effect
    const { script, folder } = effect.command
    const usesScratch = [script ?? [], folder].flat().some(netEdits.isScratch)
    return usesScratch ? { ...effect, scratch: true } : effect
  })
  return {
    task,
    timeline,
    netEdits,
    recoveries: recoveriesOf(timeline),
    substitutions: substitutionsOf(timeline, netEdits),
  }
}
