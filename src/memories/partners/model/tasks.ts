/** The files that a learned task changed, and when, in milliseconds. */
export interface TaskChange {
  files: string[]
  time: number
}

export type Learned = (file: string) => TaskChange[]

const HOUR = 60 * 60 * 1000
/** A task may commit as it goes, so its commit can be a little older than its end. */
const EARLIEST = -HOUR
const LATEST = 7 * 24 * HOUR

/**
 * The tasks that no commit stands for, oldest first. One commit may gather several earlier tasks,
 * but it is the work of no later task once another has claimed it.
 */
export function uncommitted(tasks: TaskChange[], commits: TaskChange[]): TaskChange[] {
  const claimed = new Set<TaskChange>()
  return tasks
    .toSorted((a, b) => a.time - b.time)
    .filter(task => {
      const own = commits.filter(commit => {
        const delay = commit.time - task.time
        return delay <= LATEST && delay >= (claimed.has(commit) ? 0 : EARLIEST) && holdsMostOf(commit, task)
      })
      const nearest = own.sort((a, b) => Math.abs(a.time - task.time) - Math.abs(b.time - task.time))[0]
      if (nearest) claimed.add(nearest)
      return !nearest
    })
}

function holdsMostOf(commit: TaskChange, task: TaskChange): boolean {
  return task.files.filter(file => commit.files.includes(file)).length > task.files.length / 2
}
