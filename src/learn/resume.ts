import { pathsChangedBy } from '../analysis/acts.ts'
import type { Summary } from './records.ts'
import type { Task } from './tasks.ts'

/** A task that goes on in a new process is read again from its log, which lacks the edits that were only seen on disk. */
export function recoverEdits(task: Task, stored: Summary | undefined): void {
  const logged = new Set(task.deeds.flatMap(pathsChangedBy))
  for (const { path, op } of stored?.files.filter(file => !logged.has(file.path)) ?? []) {
    const step = stored?.steps.findLast(({ role, files }) => role === 'edit' && files.includes(path))
    task.deeds
      .find(deed => deed.n === step?.n)
      ?.acts.unshift({ is: 'change', path, op, by: 'script', hunks: [], tracked: true })
  }
}
