import { lstatSync } from 'node:fs'
import { join } from 'node:path'
import { pathsChangedBy, type ShellCall } from '../../analysis/effects.ts'
import { isOutside } from '../../analysis/paths.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { statusOf } from '../../git/tree.ts'
import type { LearnContext, Watcher } from '../kind.ts'
import type { Proof } from './learn.ts'

/** When each step ended, by the clock that also stamps files. Only a running session knows. */
const ENDED = new WeakMap<ShellCall, number>()
/** File times can lag the clock by a tick. */
const TICK_MS = 16

export const noteEnds = (): Watcher => ({
  onStep({ step, repo }) {
    if (repo && step.shell) ENDED.set(step.shell, Date.now())
  },
})

/**
 * Whether a file was written between a failure and its proof, and by no step of the task. Then the user, or another
 * session, may have mended it, and what the task did meanwhile gets no credit.
 */
export async function changedByOthers(proof: Proof, { task }: TaskAnalysis, { repo }: LearnContext): Promise<boolean> {
  const { fix, error, weight = 1 } = proof.candidate
  const [from, to] = [proof.from, proof.to].map(({ shell }) => shell && ENDED.get(shell))
  const speaksForItself = fix.kind === 'edit' ? weight === 1 : error.category === 'usage'
  if (!repo || from === undefined || to === undefined || speaksForItself) return false
  const steps = [...task.stepsBefore, ...task.steps]
  const movedByGit = steps
    .slice(steps.indexOf(proof.from), steps.indexOf(proof.to) + 1)
    .some(({ effects }) => effects.some(effect => effect.is === 'tree' && effect.op === 'shift'))
  if (movedByGit) return false
  const own = new Set(steps.flatMap(pathsChangedBy))
  const { changed } = await statusOf(repo)
  // What is untracked may be what a set-up made, unless the error already showed it.
  const suspects = [...changed.keys(), ...error.files].filter(path => !own.has(path) && !isOutside(path))
  return suspects.some(path => {
    const written = lstatSync(join(repo.root, path), { throwIfNoEntry: false })?.ctimeMs ?? 0
    return written > from - TICK_MS && written <= to + 1
  })
}
