/** Several tasks as one piece of work: a session, a branch, or a task with its subagents. */

import { type Command, covers, coversTargets } from '../../analysis/command/command.ts'
import { commandsIn } from '../../analysis/command/plan.ts'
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

/** The latest run of each check, whichever task made it. Another task's later edit makes a pass stale. */
export function checksOfAll(tasks: Summary[]): Check[] {
  const runs = tasks.flatMap(task => {
    const editors = tasks.filter(other => other !== task && other.files.some(file => !isProse(file.path)))
    return task.checks.map(check => {
      const time = check.time ?? task.lastTime
      const isEdited = editors.some(other => other.time >= time)
      const edited = check.state === 'red' ? { isEditedSince: true } : { state: 'stale' as const }
      return { task, time, check: isEdited ? { ...check, ...edited } : check }
    })
  })
  const newestFirst = runs.reverse().sort((a, b) => b.time - a.time)
  const standing: typeof runs = []
  for (const run of newestFirst)
    if (!standing.some(later => later.task !== run.task && replaces(later.check, run.check))) standing.push(run)
  return redFirst(standing.map(({ check }) => check))
}

/** Whether a later run leaves nothing to say of an earlier one. Only a run of all that was red can overrule that. */
export function replaces(later: Check, earlier: Check): boolean {
  if (later.command === earlier.command) return true
  if (later.purpose !== earlier.purpose) return false
  if (earlier.state === 'stale') return true
  const [wide, narrow] = [commandOf(later), commandOf(earlier)]
  if (!wide || !narrow) return false
  // A script such as `make test` does not show what it runs.
  return covers(wide, narrow) || (wide.runner !== narrow.runner && !wide.folder && coversTargets(wide, narrow))
}

function commandOf({ command }: Check): Command | undefined {
  const [, text = command, folder] = /^(.*) \(in (.*)\)$/.exec(command) ?? []
  return commandsIn(text, folder)[0]
}

/** A red check is old if all its failures were there without the work. Else it quotes one that was not. */
export function againstOld(failures: string[], old: string[]): Partial<Check> {
  // An edit moves the lines below it.
  const keyOf = (failure: string): string => failure.replace(/(?<=\.\w{1,5})[:(]\d+(?:[:,]\d+)?/g, '')
  const known = new Set(old.map(keyOf))
  const error = failures.find(failure => !known.has(keyOf(failure)))
  return error === undefined ? { isOld: failures.length > 0 } : { isOld: false, error }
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
