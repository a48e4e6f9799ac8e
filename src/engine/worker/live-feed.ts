import type { Task } from '../../analysis/task/tasks.ts'
import { SUMMARY } from '../../evidence/summaries/record.ts'
import { recoverEdits } from '../../evidence/summaries/resume.ts'
import type { Repo } from '../../git/git.ts'
import type { Sighting } from '../../git/watch.ts'
import { KINDS } from '../../memories/index.ts'
import type { Hint, Watcher } from '../../memories/kind.ts'
import type { Compaction, Prompt, SessionItem, Step } from '../../sessions/types.ts'
import type { Db } from '../../store/db.ts'
import type { Entry } from '../../store/record-type.ts'
import { recordOf } from '../../store/records.ts'
import type { Engine } from '../engine.ts'
import type { Memory } from '../memory.ts'
import { LiveTree } from './live-tree.ts'

/** Feeds a running session to the engine, and to the watchers of what no log shows. It stores nothing itself. */
export class LiveFeed {
  readonly engine: Engine
  readonly tree: LiveTree
  #watchers = newWatchers()
  /** Prompts that were taken before the host logged them, each with the task that it began, if any. */
  readonly #taken = new Map<string, Task | undefined>()
  /** What the watchers made of a summary, until the model is told of it. */
  #dropped: Entry[] | undefined

  constructor(engine: Engine) {
    this.engine = engine
    this.tree = new LiveTree(engine)
  }

  /** For an item that the host has logged. Returns what to store at once. */
  async take(item: SessionItem): Promise<Entry[]> {
    if (item.type === 'step') await this.addStep(item)
    else if (item.type === 'prompt') this.#takeLogged(item)
    else if (item.type === 'hint') this.engine.advisers.inSight.noteLogged(item)
    else this.engine.note(item)
    return item.type === 'compaction' ? this.#drop(item) : []
  }

  /** All that was taken so far is stored already, and only tells what the model can see and where its task stands. */
  resume(db: Db): void {
    const task = this.engine.openTask
    if (task) recoverEdits(task, recordOf(db, SUMMARY, task.id))
    this.engine.takeUnlearned(true)
    this.#dropped = undefined
  }

  /** Lets go of all that is not stored yet. The next step or prompt starts a new task. */
  dropTasks(): void {
    this.engine.dropTasks()
    this.tree.endTurn()
    this.#watchers = newWatchers()
    this.#dropped = undefined
  }

  /** For a prompt that the host is about to log. */
  addPrompt(prompt: Prompt): Task {
    const before = this.engine.openTask
    const task = this.engine.addPrompt(prompt)
    this.#taken.set(prompt.id, task === before ? undefined : task)
    return task
  }

  /** `repo` is for a step that has only just ended. */
  async addStep(raw: Step, sighting?: Sighting, repo?: Repo): Promise<ReturnType<Engine['addStep']>> {
    const { task, step } = this.engine.addStep(raw, sighting)
    this.tree.credit(task, step, sighting)
    await Promise.all(this.#watchers.map(watcher => watcher.onStep?.({ raw, step, task, repo })))
    return { task, step }
  }

  async adviseAfterCompaction(memory: Memory): Promise<Hint[]> {
    const dropped = this.#dropped
    this.#dropped = undefined
    if (!dropped) return []
    return this.engine.adviseAfterCompaction(memory, await memory.privateFiles.leftOutOf(dropped), Date.now())
  }

  #takeLogged(prompt: Prompt): void {
    const begun = this.#taken.get(prompt.id)
    // A task has the time that its log gives it.
    if (begun) begun.time = prompt.time
    if (!this.#taken.delete(prompt.id)) this.engine.addPrompt(prompt)
  }

  #drop(compaction: Compaction): Entry[] {
    const entries = this.#watchers.flatMap(watcher => watcher.onCompaction?.(compaction) ?? [])
    if (compaction.how === 'summary') this.#dropped = [...(this.#dropped ?? []), ...entries]
    return entries
  }
}

function newWatchers(): Watcher[] {
  return KINDS.flatMap(kind => kind.watch?.() ?? [])
}
