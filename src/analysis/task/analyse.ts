import type { Attempt } from '../attempts/attempt.ts'
import { attemptOf } from '../attempts/evidence.ts'
import { linePasses } from '../attempts/passes.ts'
import { type Remedy, remedyOf } from '../attempts/remedy.ts'
import { type Placed, scan, type Trail } from '../attempts/scan.ts'
import { type NetEdits, netEditsOf } from './net-edits.ts'
import type { Task } from './tasks.ts'
import { type PlacedEffect, timelineOf } from './timeline.ts'

/** An attempt, with the programs behind it and what it proves. */
export interface Judged {
  trail: Trail
  attempt: Attempt
  remedy: Remedy | undefined
}

/** A task with what every kind of memory needs to know of it. */
export interface TaskAnalysis {
  task: Task
  timeline: PlacedEffect[]
  netEdits: NetEdits
  ran: Placed[]
  attempts: Judged[]
  /** What worked, and when it last did. */
  passes: Map<string, number>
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
  // An agent may find a cause, ask the person, and mend it after their answer, which starts another task.
  const edited = task.stepsBefore.findLastIndex(({ effects }) =>
    effects.some(({ is }) => is !== 'run' && is !== 'read'),
  )
  const before = task.stepsBefore.slice(edited + 1)
  const aside = new Set(timeline.flatMap(({ stashed, step }) => (stashed ? [step] : [])))
  const { ran, trails, passes } = scan([...before, ...task.steps], 1 - before.length, step => aside.has(step))
  for (const { path, hunks, step } of netEdits.edits)
    for (const pass of linePasses(path, hunks, 'removed')) passes.set(pass, step.time)
  const attempts = trails
    .filter(({ last, rerun }) => (rerun ?? last).position > 0)
    .map((trail): Judged => {
      const attempt = attemptOf(trail, { task, timeline, netEdits, ran })
      return { trail, attempt, remedy: remedyOf(attempt) }
    })
  return { task, timeline, netEdits, ran, attempts, passes }
}
