/** Several tasks as one piece of work: a session, a branch, or a task with its subagents. */

import { type Command, covers, coversTargets } from '../../analysis/command/command.ts'
import { commandsIn } from '../../analysis/command/plan.ts'
import { isProse } from '../../analysis/paths.ts'
import type { Check, Summary } from './record.ts'

type Run = { task: Summary; time: number; check: Check; command: Command | undefined }

export const MOST_FAILURES = 30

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

/** The latest run of each check, whichever task made it. Another task's later edit makes a pass stale. */
export function checksOfAll(tasks: Summary[]): Check[] {
  const editors = tasks.filter(task => task.files.some(file => !isProse(file.path)))
  const runs = tasks.flatMap(task =>
    task.checks.toReversed().map((check): Run => {
      const time = check.time ?? task.lastTime
      const isEdited = editors.some(other => other !== task && other.time >= time)
      const edited = check.state === 'red' ? { isEditedSince: true } : { state: 'stale' as const }
      const [, text = check.command, folder] = /^(.*) \(in (.*)\)$/.exec(check.command) ?? []
      return { task, time, command: commandsIn(text, folder)[0], check: isEdited ? { ...check, ...edited } : check }
    }),
  )
  const standing: Run[] = []
  for (const run of runs.reverse().sort((a, b) => b.time - a.time))
    if (!standing.some(later => later.task !== run.task && replaces(later, run))) standing.push(run)
  return redFirst(standing.map(({ check }) => check))
}

/** Whether a later run leaves nothing to say of an earlier one. Only a run of all that was red can overrule that. */
function replaces({ check: later, command: wide }: Run, { check: earlier, command: narrow }: Run): boolean {
  if (later.purpose !== earlier.purpose) return false
  if (later.command === earlier.command || earlier.state === 'stale') return true
  if (!wide || !narrow) return false
  // A script such as `make test` does not show what it runs.
  return covers(wide, narrow) || (wide.runner !== narrow.runner && !wide.folder && coversTargets(wide, narrow))
}

export function againstOld(failures: string[], before: string[]): Record<'fresh' | 'old', string[]> {
  // An edit moves the lines below it.
  const keyOf = (failure: string): string => failure.replace(/(?<=\.\w{1,5})[:(]\d+(?:[:,]\d+)?/g, '')
  const known = new Set(before.map(keyOf))
  return { fresh: [], old: [], ...Object.groupBy(failures, failure => (known.has(keyOf(failure)) ? 'old' : 'fresh')) }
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

/** A turn that the model itself ended, though without a word, was not. */
export function wasInterrupted(task: Summary | undefined): boolean {
  return !!task?.isCutShort && task.ending !== 'completed'
}
