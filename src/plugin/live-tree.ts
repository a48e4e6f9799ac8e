import { type Act, type Deed, pathsChangedBy } from '../analysis/acts.ts'
import type { Plan } from '../analysis/command/plan.ts'
import { mayWriteAnywhere } from '../analysis/observed.ts'
import type { Engine } from '../engine.ts'
import type { Task } from '../learn/tasks.ts'
import type { Repo } from '../repo/git.ts'
import { TaskChanges } from '../repo/task-changes.ts'
import { type Sighting, TreeWatch } from '../repo/watch.ts'
import type { Preview } from '../session/normaliser.ts'

/** Sessions in one worktree share its memory's `Repo`, and so one watch, which tells their writes apart. */
const WATCHES = new WeakMap<Repo, TreeWatch>()

/** Watches the working tree across each of a session's calls that can write. */
export class LiveTree {
  readonly #engine: Engine
  readonly #changes = new WeakMap<Task, TaskChanges>()
  readonly #pending = new Map<string, () => Promise<Sighting>>()

  constructor(engine: Engine) {
    this.#engine = engine
  }

  async before(callId: string, preview: Preview, repo: Repo): Promise<void> {
    const { paths, interpreter, openTask } = this.#engine
    const parts: Plan['parts'] = preview.kind === 'shell' ? interpreter.plan(preview).parts : []
    const own = (openTask && this.#changes.get(openTask)?.paths) ?? []
    const targets =
      preview.kind === 'edit'
        ? preview.paths.map(path => paths.of(preview.cwd, path))
        : parts.flatMap(part => (part.is === 'job' ? [] : targetsOf(part, own)))
    // What a pull, a switch or a stash changes is nobody's work.
    const movesTree = parts.some(part => part.is === 'tree' && /^(?:shift|stash|unstash)$/.test(part.op))
    const anywhere =
      !movesTree && parts.some(part => mayWriteAnywhere(part) || (part.is === 'change' && part.recursive))
    if (targets.length === 0 && !anywhere) return
    const watch = WATCHES.get(repo) ?? new TreeWatch(repo)
    WATCHES.set(repo, watch)
    this.#pending.set(callId, await watch.begin(targets, anywhere, own))
  }

  after(callId: string): Promise<Sighting> | undefined {
    const finish = this.#pending.get(callId)
    this.#pending.delete(callId)
    return finish?.()
  }

  credit(task: Task, deed: Deed, sighting: Sighting | undefined): void {
    const changes = this.#changes.get(task) ?? new TaskChanges()
    this.#changes.set(task, changes)
    if (sighting) changes.add(sighting)
    else changes.addUnwatched(pathsChangedBy(deed))
  }

  /** Gives a task the net change of each file that it wrote. */
  conclude(task: Task): void {
    task.net = this.#changes.get(task)?.net ?? task.net
  }

  endTurn(): void {
    this.#pending.clear()
  }
}

function targetsOf(act: Act, own: string[]): string[] {
  if (act.is === 'change') return act.recursive ? [] : [act.path]
  if (act.is === 'copy') return [act.from, act.to]
  return act.is === 'tree' && act.op === 'restore' ? own : []
}
