import type { AnalysedStep, Effect } from '../effects.ts'
import { isOutside } from '../paths.ts'
import { isScratchName } from '../scripts.ts'
import { placedErrors } from './private-texts.ts'
import type { Task } from './tasks.ts'

/** The files whose content a task may hold. */
export function filesQuotedIn({ steps, stepsBefore, net }: Task): string[] {
  const quotedIn = (step: AnalysedStep): string[] => [
    ...step.effects.flatMap(pathsOf),
    ...placedErrors(step).flatMap(({ places }) => places),
  ]
  return [...new Set([...net.keys(), ...[...stepsBefore, ...steps].flatMap(quotedIn)])]
}

/** A copy of the task that tells that these files were read or changed, and nothing of what was in them. */
export function withoutFiles(task: Task, paths: ReadonlySet<string>): Task {
  if (paths.size === 0) return task
  const hidden = new Set(paths)
  // What was written elsewhere and then put in a file's place is that file's content too.
  const copies = task.steps.flatMap(step => step.effects).filter(effect => effect.is === 'copy')
  for (const { from, to, move } of copies.toReversed())
    if (hidden.has(to) && (move || isOutside(from) || isScratchName(from))) hidden.add(from)
  const without = (step: AnalysedStep): AnalysedStep => stepWithout(step, hidden)
  const net = new Map([...task.net].filter(([path]) => !hidden.has(path)))
  return { ...task, steps: task.steps.map(without), stepsBefore: task.stepsBefore.map(without), net }
}

function pathsOf(effect: Effect): string[] {
  if (effect.is === 'copy') return [effect.to]
  if (effect.is === 'run') return effect.reading.diagnostics.flatMap(({ file, source }) => (file && source ? file : []))
  return effect.is === 'tree' ? [] : [effect.path]
}

function stepWithout(step: AnalysedStep, hidden: ReadonlySet<string>): AnalysedStep {
  // An edit through a link leaves the tree as it was, so only its line tells of it.
  const named =
    step.effects.length > 0 ? step.effects.flatMap(pathsOf) : (step.shell?.programs.flatMap(({ words }) => words) ?? [])
  if (!named.some(path => hidden.has(path))) return step
  const effects = step.effects.map((effect): Effect => {
    if (effect.is === 'read' && hidden.has(effect.path)) return { ...effect, shown: '' }
    if (effect.is === 'change' && hidden.has(effect.path)) return { ...effect, hunks: [], recipe: '' }
    if (effect.is !== 'run') return effect
    const diagnostics = effect.reading.diagnostics.map(one => (hidden.has(one.file) ? { ...one, source: '' } : one))
    return { ...effect, reading: { ...effect.reading, diagnostics } }
  })
  // A command line may spell out what it writes, and its output what it read. A copy does neither.
  const { shell: _, ...rest } = step
  const opened = effects.flatMap(effect => (effect.is === 'read' || effect.is === 'change' ? effect.path : []))
  const touched = (effects.length > 0 ? opened : named).filter(path => hidden.has(path))
  return touched.length > 0 ? { ...rest, label: touched.join(' '), effects } : { ...step, effects }
}
