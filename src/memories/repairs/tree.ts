import { lstatSync } from 'node:fs'
import { join } from 'node:path'
import type { Attempt } from '../../analysis/attempts/attempt.ts'
import { suspectsOf } from '../../analysis/attempts/evidence.ts'
import { pathsChangedBy } from '../../analysis/effects.ts'
import { isOutside } from '../../analysis/paths.ts'
import type { Judged } from '../../analysis/task/analyse.ts'
import type { Task } from '../../analysis/task/tasks.ts'
import type { Repo } from '../../git/git.ts'
import { statusOf } from '../../git/tree.ts'

/** File times can lag the clock by a tick. */
const TICK_MS = 16
/** What a test run itself leaves behind. */
const TRACE = /[._](?:log|cache|pyc)\b/

/** Adds what only the working tree shows at a task's end: what was uncommitted, and what someone else wrote meanwhile. */
export async function withTree(attempts: Judged[], task: Task, repo: Repo): Promise<Judged[]> {
  const needsTree = ({ attempt: { end, failed, symptom }, remedy }: Judged): boolean =>
    end.is === 'left'
      ? failed.isCheck
      : remedy?.is === 'edit'
        ? !remedy.edits.some(({ path }) => symptom.files.includes(path))
        : !!remedy && symptom.sort !== 'refusal'
  if (!attempts.some(needsTree)) return attempts
  const { head, changed, untracked } = await statusOf(repo)
  const own = new Set([...task.stepsBefore, ...task.steps].flatMap(pathsChangedBy))
  const seen = ({ attempt, remedy, trail }: Judged): Attempt => {
    const { last, rerun } = trail
    const { end, symptom } = attempt
    if (end.is === 'left') {
      const dirty = [...changed.keys(), ...untracked.filter(path => symptom.files.includes(path))]
      const under = suspectsOf(trail, [...new Set([...end.under, ...dirty.filter(path => !end.later.includes(path))])])
      return { ...attempt, end: { ...end, under, commit: head } }
    }
    // What is untracked may be what a set-up made, unless the error already showed it.
    const others = remedy?.is === 'rerun' ? untracked.filter(path => !TRACE.test(path)) : symptom.files
    const [from = Number.NaN, to = Number.NaN] = [last.step.endedAt, rerun?.step.endedAt]
    const isWritten = (path: string): boolean => {
      const time = lstatSync(join(repo.root, path), { throwIfNoEntry: false })?.ctimeMs ?? 0
      return time > from - TICK_MS && time <= to + 1
    }
    const isClouded = [...changed.keys(), ...others].some(path => !own.has(path) && !isOutside(path) && isWritten(path))
    return { ...attempt, isClouded: attempt.isClouded || isClouded }
  }
  return attempts.map(one => (needsTree(one) ? { ...one, attempt: seen(one) } : one))
}
