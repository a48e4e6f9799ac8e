import { type AnalysedStep, pathsChangedBy } from '../../analysis/effects.ts'
import { baseName, isOutside, isWithin } from '../../analysis/paths.ts'
import type { Task } from '../../analysis/task/tasks.ts'
import { digest } from '../../base/text.ts'
import { likeness } from './likeness.ts'
import type { WrongPath } from './record.ts'

/** Further on than this, another path is no longer an answer to the one that was missing. */
const FURTHEST = 10

export function wrongPathsOf({ id: taskId, sessionId, steps }: Task): WrongPath[] {
  // Where an earlier `cd` may have lasted, it is not known which path was sought.
  return steps.flatMap(({ lookups, time, shell }, at) =>
    (shell?.otherFolder === undefined ? (lookups?.missing ?? []) : []).flatMap(wrong => {
      // A path that the task itself makes or removes is missing for another reason.
      const isOwn = (step: AnalysedStep): boolean =>
        pathsChangedBy(step).some(path => isWithin(path, wrong) || isWithin(wrong, path)) ||
        (steps.indexOf(step) > at && !!step.lookups?.found.includes(wrong))
      const right =
        isOutside(wrong) || steps.some(isOwn) ? undefined : answerTo(wrong, steps.slice(at + 1, at + 1 + FURTHEST))
      // A shell that is in `api` already misses `api/a.ts`, and that is no fault of the path.
      if (!right || wrong === `${shell?.folder}/${right}`) return []
      const cost = steps.slice(at + 1, at + 1 + FURTHEST).findIndex(step => step.lookups?.found.includes(right)) + 1
      return [{ id: digest('path', wrong, right), taskId, sessionId, time, wrong, right, steps: cost || 1 }]
    }),
  )
}

/** The likest path that was then used, or else the one file of that name which a listing showed. */
function answerTo(wrong: string, later: AnalysedStep[]): string | undefined {
  const likest = (paths: string[]): string[] => {
    const inside = [...new Set(paths)].filter(path => !isOutside(path))
    const best = Math.max(1, ...inside.map(path => likeness(wrong, path)))
    return inside.filter(path => likeness(wrong, path) === best)
  }
  const found = later.flatMap(step => step.lookups?.found ?? [])
  // What was taken for a folder may be several files that start with its name. No one of them is the answer.
  const isFamily = found.some(path => path.startsWith(wrong) && /^[-_][^/]+$/.test(path.slice(wrong.length)))
  const [used] = likest(isFamily ? found.filter(path => !path.startsWith(`${wrong}.`)) : found)
  if (used) return used
  const shown = likest(
    later.flatMap(step => step.lookups?.shown ?? []).filter(path => baseName(path) === baseName(wrong)),
  )
  return shown.length === 1 ? shown[0] : undefined
}
