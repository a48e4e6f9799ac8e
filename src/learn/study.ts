import { type Lasting, lastingOf } from './lasting.ts'
import { type Recovery, recoveriesOf } from './recoveries.ts'
import { type Substitution, substitutionsOf } from './substitutes.ts'
import type { Task } from './tasks.ts'
import { type Moment, timelineOf } from './timeline.ts'

/** A task with what the slicer, the repairs and the facts all need to know of it. */
export interface Study {
  task: Task
  timeline: Moment[]
  lasting: Lasting
  recoveries: Recovery[]
  substitutions: Substitution[]
}

export function studyOf(task: Task): Study {
  const seen = timelineOf(task.deeds)
  const lasting = lastingOf(task, seen)
  // Only now is it known which of the task's files were not meant to stay.
  const timeline = seen.map(moment => {
    if (moment.is !== 'run') return moment
    const { script, folder } = moment.job
    const usesScratch = [script ?? [], folder].flat().some(lasting.isScratch)
    return usesScratch ? { ...moment, scratch: true } : moment
  })
  return {
    task,
    timeline,
    lasting,
    recoveries: recoveriesOf(timeline),
    substitutions: substitutionsOf(timeline, lasting),
  }
}
