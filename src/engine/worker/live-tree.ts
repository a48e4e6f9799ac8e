import type { Plan } from '../../analysis/command/plan.ts'
import { type AnalysedStep, type Effect, pathsChangedBy } from '../../analysis/effects.ts'
import { mayWriteAnywhere } from '../../analysis/observed.ts'
import type { Task } from '../../analysis/task/tasks.ts'
import { TaskChanges } from '../../git/task-changes.ts'
import type { Sighting, TreeWatch } from '../../git/watch.ts'
import type { Preview } from '../../sessions/normaliser.ts'
import type { Engine } from '../engine.ts'

/** Watches the working tree across each of a session's calls that can write. */
export class LiveTree {
  readonly #engine: Engine
  readonly #changes = new WeakMap<Task, TaskChanges>()
  readonly #pending = new Map<string, () => Promise<Sighting>>()

  constructor(engine: Engine) {
    this.#engine = engine
  }

  async before(callId: string, preview: Preview, watch: TreeWatch): Promise<void> {
    const { paths, interpreter, openTask } = this.#engine
    const parts: Plan['parts'] = preview.kind === 'shell' ? interpreter.plan(preview).parts : []
    const own = (openTask && this.#changes.get(openTask)?.paths) ?? []
    const targets =
      preview.kind === 'edit'
        ? preview.paths.map(path => paths.of(preview.cwd, path))
        : parts.flatMap(part => (part.is === 'command' ? [] : targetsOf(part, own)))
    // What a pull, a switch or a stash changes is nobody's work.
    const movesTree = parts.some(
      part => part.is === 'tree' && (part.op === 'shift' || part.op === 'stash' || part.op === 'unstash'),
    )
    const anywhere =
      !movesTree && parts.some(part => mayWriteAnywhere(part) || (part.is === 'change' && part.recursive))
    if (targets.length === 0 && !anywhere) return
    this.#pending.set(callId, await watch.begin(targets, anywhere, own))
  }

  after(callId: string): Promise<Sighting> | undefined {
    const finish = this.#pending.get(callId)
    this.drop(callId)
    return finish?.()
  }

  drop(callId: string): void {
    this.#pending.delete(callId)
  }

  credit(task: Task, step: AnalysedStep, sighting: Sighting | undefined): void {
    const changes = this.#changes.get(task) ?? new TaskChanges()
    this.#changes.set(task, changes)
    if (sighting) changes.add(sighting)
    else changes.addUnwatched(pathsChangedBy(step))
  }

  /** The net change of each file that the task wrote. */
  netOf(task: Task): Task['net'] {
    return this.#changes.get(task)?.net ?? task.net
  }

  endTurn(): void {
    this.#pending.clear()
  }
}

function targetsOf(effect: Effect, own: string[]): string[] {
  if (effect.is === 'change') return effect.recursive ? [] : [effect.path]
  if (effect.is === 'copy') return [effect.from, effect.to]
  return effect.is === 'tree' && effect.op === 'restore' ? own : []
}
