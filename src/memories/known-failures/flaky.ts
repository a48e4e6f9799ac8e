import { lstatSync } from 'node:fs'
import { join } from 'node:path'
import type { AnalysedStep } from '../../analysis/effects.ts'
import type { Task } from '../../analysis/task/tasks.ts'
import { statusOf } from '../../git/tree.ts'
import type { Watcher } from '../kind.ts'
import { type Failure, passingRefusalIn } from './failures.ts'

/** A rerun further on than this is no longer a rerun. */
const FURTHEST_RERUN = 8

/** Steps before which the tree was seen to have changed by no step of the task. */
const AFTER_OUTSIDE_EDIT = new WeakSet<AnalysedStep>()

/** A person may mend a file between a failure and its rerun, which no log shows. */
export const outsideEdits: Watcher = {
  async onStep({ step, task, repo }) {
    if (!repo || !step.effects.some(effect => effect.is === 'run' && effect.command.purpose === 'test')) return
    const failedTests = ({ effects }: AnalysedStep): string =>
      effects.flatMap(effect => (effect.is === 'run' ? effect.reading.failedTests : [])).join()
    const before = task.steps.slice(-1 - FURTHEST_RERUN, -1).findLast(failedTests)
    if (!before || failedTests(before) === failedTests(step) || !isSameState(task, before, step)) return
    const { changed, untracked } = await statusOf(repo)
    const isNewer = (path: string): boolean =>
      (lstatSync(join(repo.root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0) > before.time
    // What a test run itself leaves behind is untracked.
    if ([...changed.keys(), ...untracked.filter(path => !/[._](?:log|cache|pyc)\b/.test(path))].some(isNewer))
      AFTER_OUTSIDE_EDIT.add(step)
  },
}

/** Whether nothing is known to have changed from one step to a later one. A person may act between two turns. */
export function isSameState({ steps, turns }: Task, first: AnalysedStep, second: AnalysedStep): boolean {
  const [from, to] = [steps.indexOf(first), steps.indexOf(second)]
  if (to <= from || to - from > FURTHEST_RERUN || AFTER_OUTSIDE_EDIT.has(second)) return false
  if (turns.some(({ start }) => start > from && start <= to)) return false
  const isRerun = (step: AnalysedStep): boolean => step === second && step.shell?.text === first.shell?.text
  return !steps.slice(from + 1, to + 1).some(step => !isRerun(step) && mayChangeState(step, step === second))
}

/** Refusals that were gone when the very same line was run again. */
export function passedRefusals(task: Task): { failure: Failure; step: AnalysedStep }[] {
  return task.steps.flatMap((step, at) => {
    const { shell } = step
    if (!shell || exitCodeOf(step) === 0) return []
    const rerun = task.steps.slice(at + 1, at + 1 + FURTHEST_RERUN).find(later => later.shell?.text === shell.text)
    const failure =
      rerun && exitCodeOf(rerun) === 0 && isSameState(task, step, rerun) && passingRefusalIn(shell.reading)
    return failure ? [{ failure, step }] : []
  })
}

export function exitCodeOf({ shell }: AnalysedStep): number | undefined {
  return shell?.end.status === 'exited' ? shell.end.code : undefined
}

function mayChangeState(step: AnalysedStep, isTheRerun: boolean): boolean {
  // A line that stopped at its first program did nothing.
  const [first] = step.shell?.programs ?? []
  if (exitCodeOf(step) && first && step.shell?.output.startsWith(`${first.words[0]}: `)) return false
  return step.effects.some(effect =>
    effect.is === 'run'
      ? effect.changedState || (!isTheRerun && /^(?:script|other)$/.test(effect.command.purpose))
      : effect.is !== 'read',
  )
}
