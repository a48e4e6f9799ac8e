import { existsSync, realpathSync } from 'node:fs'
import { RepoPaths } from '../analysis/paths.ts'
import type { Task } from '../analysis/task/tasks.ts'
import type { Config } from '../engine/config.ts'
import { Engine } from '../engine/engine.ts'
import type { Memory } from '../engine/memory.ts'
import { learnAndSave, saveEntries, shareAndWriteViews } from '../engine/save.ts'
import type { Repo } from '../git/git.ts'
import { rootOf } from '../git/tree.ts'
import type { Sighting } from '../git/watch.ts'
import { KINDS } from '../memories/index.ts'
import type { Hint, Watcher } from '../memories/kind.ts'
import { SUMMARY } from '../memories/summaries/record.ts'
import { recoverEdits } from '../memories/summaries/resume.ts'
import { Normaliser } from '../sessions/normaliser.ts'
import type { Compaction, Prompt, SessionItem, Step } from '../sessions/types.ts'
import { isCorruption } from '../store/db.ts'
import { setAside } from '../store/open.ts'
import type { Entry } from '../store/record-type.ts'
import { recordOf } from '../store/records.ts'
import type { Execution, HostSession } from './host.ts'
import { LiveTree } from './live-tree.ts'
import type { Memories } from './memories.ts'

/** One running session. Only a turn's start and end, and calls that run or write something, do any I/O. */
export class LiveSession {
  readonly cwd: string
  isInTurn = false
  readonly #normaliser: Normaliser
  readonly #engine: Engine
  readonly #tree: LiveTree
  readonly #watchers = KINDS.flatMap(kind => kind.watch?.() ?? [])
  readonly #memories: Memories
  readonly #inBackground: (work: Promise<unknown>) => void
  /** Prompts that were taken before the host logged them, each with the task that it began, if any. */
  readonly #taken = new Map<string, Task | undefined>()
  /** Looked up once a turn, so that a Git which hangs is waited for once. */
  #repo: Promise<Repo> | undefined
  /** None for the rest of a turn in which something went wrong. The turn's end still tries to learn. */
  #memory: Memory | undefined
  #dropped: Entry[] | undefined
  #resumed: Task | undefined

  constructor(
    session: HostSession,
    config: Config,
    memories: Memories,
    inBackground: (work: Promise<unknown>) => void,
  ) {
    this.cwd = session.header.cwd ?? process.cwd()
    this.#normaliser = new Normaliser({ ...session.header, cwd: this.cwd })
    const root = rootOf(this.cwd)
    const paths = new RepoPaths(root, existsSync(root) ? realpathSync(root) : root)
    this.#engine = new Engine(this.#normaliser.header, paths, config)
    this.#tree = new LiveTree(this.#engine)
    this.#memories = memories
    this.#inBackground = inBackground
  }

  /** A resumed session's earlier events tell what the model can see and where its task stands. They were stored then. */
  catchUp(events: readonly unknown[]): void {
    for (const item of events.flatMap(event => this.#normaliser.push(event))) {
      if (item.type === 'compaction') this.#drop(item)
      else if (item.type !== 'turn-end') this.#take(item)
    }
    this.#engine.takeUnlearned(true)
    this.#resumed = this.#engine.openTask
    this.#dropped = undefined
  }

  onEvent(event: unknown): void {
    for (const item of this.#normaliser.push(event)) this.#take(item)
  }

  async beforeModel(messages: unknown[]): Promise<Hint[]> {
    if (this.isInTurn) return [...(await this.#afterCompaction()), ...(await this.#afterReply())]
    // An empty first batch ends the turn, and a hint would make the model answer it.
    if (messages.length === 0) return []
    this.isInTurn = true
    this.#repo = this.#memories.repoOf(this.cwd)
    const memory = await this.#memories.refreshed(await this.#repo)
    this.#memory = memory
    if (this.#resumed) recoverEdits(this.#resumed, recordOf(memory.db, SUMMARY, this.#resumed.id))
    this.#resumed = undefined
    const hints = await this.#afterCompaction()
    for (const prompt of messages.flatMap(message => this.#normaliser.promptOf(message) ?? [])) {
      const before = this.#engine.openTask
      const task = this.#engine.addPrompt(prompt)
      this.#taken.set(prompt.id, task === before ? undefined : task)
      hints.push(...(await this.#engine.adviseOnPrompt(memory, task, prompt)))
    }
    return hints
  }

  async beforeTool(exec: Execution): Promise<void> {
    const preview = this.#normaliser.preview(exec)
    if (!preview || !this.#memory) return
    await this.#tree.before(exec.callId, preview, this.#memory.repo)
  }

  async afterTool(exec: Execution, result: unknown): Promise<Hint[]> {
    const hints: Hint[] = []
    for (const step of this.#normaliser.fromHook(exec, result)) {
      const watching = this.#tree.after(exec.callId)
      if (watching) this.#inBackground(watching)
      // The step counts even where the tree could not be looked at.
      const { task, step: analysed } = this.#addStep(step, watching && (await watching.catch(() => undefined)))
      await this.#watch({ raw: step, step: analysed, task, repo: this.#memory?.repo })
      if (this.#memory) hints.push(...(await this.#engine.adviseOnStep(this.#memory, task, analysed)))
    }
    return hints
  }

  /** Runs after all that was sent to the memory before it. */
  async withMemory<Result>(work: (memory: Memory) => Promise<Result>): Promise<Result> {
    this.#repo ??= this.#memories.repoOf(this.cwd)
    return this.#memories.use(await this.#repo, work)
  }

  /** Learning is off the turn's path. The host waits for it before it exits. */
  endTurn(): void {
    this.isInTurn = false
    this.#tree.endTurn()
    const engine = this.#engine
    const tasks = engine.takeUnlearned(true)
    if (tasks.length === 0) return
    const learning = this.withMemory(async memory => {
      for (const task of tasks) this.#tree.conclude(task)
      const hints = tasks.flatMap(task => engine.advisers.recordsOf(task))
      const ids = tasks.map(task => task.id)
      await learnAndSave(memory, tasks, true, hints)
      await shareAndWriteViews(memory, ids)
    })
    learning.catch(() => engine.giveBack(tasks))
    this.#inBackground(learning)
  }

  pause(error: unknown): void {
    if (this.#memory && isCorruption(error)) setAside(this.#memory.store)
    this.#memory = undefined
  }

  #take(item: SessionItem): void {
    if (item.type === 'step') this.#inBackground(this.#watch({ raw: item, ...this.#addStep(item), repo: undefined }))
    else if (item.type === 'prompt') this.#takeLogged(item)
    else if (item.type === 'hint') this.#engine.advisers.inSight.noteLogged(item)
    else if (item.type === 'turn-end') this.endTurn()
    else if (item.type === 'compaction') {
      const entries = this.#drop(item)
      if (entries.length > 0) this.#inBackground(this.withMemory(memory => saveEntries(memory, entries)))
    }
  }

  #takeLogged(prompt: Prompt): void {
    const begun = this.#taken.get(prompt.id)
    // A task has the time that its log gives it.
    if (begun) begun.time = prompt.time
    if (!this.#taken.delete(prompt.id)) this.#engine.addPrompt(prompt)
  }

  #addStep(step: Step, sighting?: Sighting): ReturnType<Engine['addStep']> {
    const { task, step: analysed } = this.#engine.addStep(step, sighting)
    this.#tree.credit(task, analysed, sighting)
    return { task, step: analysed }
  }

  #drop(compaction: Compaction): Entry[] {
    const isSummary = compaction.how === 'summary'
    const entries = this.#watchers.flatMap(watcher => watcher.onCompaction?.(compaction) ?? [])
    if (isSummary) {
      this.#engine.advisers.inSight.noteCompaction(compaction)
      this.#dropped = [...(this.#dropped ?? []), ...entries]
    }
    return entries
  }

  async #watch(seen: Parameters<NonNullable<Watcher['onStep']>>[0]): Promise<void> {
    await Promise.all(this.#watchers.map(watcher => watcher.onStep?.(seen)))
  }

  async #afterReply(): Promise<Hint[]> {
    return this.#memory ? this.#engine.adviseOnReply(this.#memory) : []
  }

  async #afterCompaction(): Promise<Hint[]> {
    const dropped = this.#dropped
    this.#dropped = undefined
    return dropped && this.#memory ? this.#engine.adviseAfterCompaction(this.#memory, dropped, Date.now()) : []
  }
}
