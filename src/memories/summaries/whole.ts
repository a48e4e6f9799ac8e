/** Several tasks as one piece of work: a session, a branch, or a task with its subagents. */

import { isProse } from '../../analysis/paths.ts'
import type { Check, Summary } from './record.ts'

/** `tasks` are oldest first. A file that one made and another deleted is not there. */
export function filesOfAll(tasks: Pick<Summary, 'files'>[]): Summary['files'] {
  const byPath = Map.groupBy(
    tasks.flatMap(task => task.files),
    file => file.path,
  )
  return [...byPath].flatMap(([path, changes]): Summary['files'] => {
    const [isNew, isGone] = [changes[0]?.op === 'create', changes.at(-1)?.op === 'delete']
    const symbols = [...new Set(changes.flatMap(change => change.symbols))]
    return isNew && isGone ? [] : [{ path, op: isGone ? 'delete' : isNew ? 'create' : 'update', symbols }]
  })
}

/** The tests, the builds and the linters, each as the last task that ran any saw them. A later edit makes a pass stale. */
export function checksOfAll(tasks: Summary[]): Check[] {
  return tasks.reduce((earlier: Check[], { checks, files }) => {
    const isEdited = files.some(file => !isProse(file.path))
    const standing = earlier
      .filter(check => !checks.some(({ purpose }) => purpose === check.purpose))
      .map((check): Check => (isEdited && check.state === 'green' ? { ...check, state: 'stale' } : check))
    return redFirst([...checks, ...standing])
  }, [])
}

export function redFirst(checks: Check[]): Check[] {
  return (['red', 'green', 'stale'] as const).flatMap(wanted => checks.filter(({ state }) => state === wanted))
}

/** The task whose word holds on what is left: a later one that only commits or asks has finished nothing. */
export function lastToChange(tasks: Summary[]): Summary | undefined {
  return tasks.findLast(task => task.hasTodos || task.files.length > 0)
}

/** False for a task that only talked or looked. */
export function didWork({ files, commits, checks, hasTodos }: Summary): boolean {
  return hasTodos || files.length + commits.length + checks.length > 0
}
