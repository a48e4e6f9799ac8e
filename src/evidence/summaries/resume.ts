import { pathsChangedBy } from '../../analysis/effects.ts'
import type { Task } from '../../analysis/task/tasks.ts'
import type { Summary } from './record.ts'

/** A task that goes on in a new process is read again from its log, which lacks the edits that were only seen on disk. */
export function recoverEdits(task: Task, stored: Summary | undefined): void {
  const logged = new Set(task.steps.flatMap(pathsChangedBy))
  for (const { path, op } of stored?.files.filter(file => !logged.has(file.path)) ?? []) {
    const kept = stored?.steps.findLast(({ role, files }) => role === 'edit' && files.includes(path))
    task.steps
      .find(step => step.n === kept?.n)
      ?.effects.unshift({ is: 'change', path, op, by: 'script', hunks: [], tracked: true })
  }
}
