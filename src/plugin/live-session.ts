import { existsSync, realpathSync } from 'node:fs'
import { RepoPaths } from '../analysis/paths.ts'
import type { Config } from '../engine/config.ts'
import { Engine } from '../engine/engine.ts'
import { keep, settle } from '../engine/save.ts'
import { type CompactedStep, StepsInSight } from '../memories/compacted-steps/in-sight.ts'
import { recoverEdits } from '../memories/summaries/resume.ts'
import type { Task } from '../analysis/task/tasks.ts'
import type { Memory } from '../engine/memory.ts'
import type { Hint } from '../memories/wording.ts'
import type { Repo } from '../git/git.ts'
import { rootOf } from '../git/tree.ts'
import type { Sighting } from '../git/watch.ts'
import { Normaliser } from '../sessions/normaliser.ts'
import type { Compaction, Prompt, SessionItem, Step } from '../sessions/types.ts'
import { isCorruption } from '../store/db.ts'
import { saveEpisodes } from '../memories/compacted-steps/record.ts'
import { summaryOf } from '../store/lessons.ts'
import { setAside } from '../store/open.ts'
import type { Execution, HostSession } from './host.ts'
import { LiveTree } from './live-tree.ts'
import type { Memories } from './memories.ts'
import { rehearse } from './rehearsal.ts'

/** One running session. Only a turn's start and end, and calls that run or write something, do any I/O. */
export class LiveSession {
  readonly cwd: string
  isInTurn = false
  readonly #normaliser: Normaliser
  readonly #engine: Engine
  readonly #tree: LiveTree
  readonly #steps = new StepsInSight()
  readonly #memories: Memories
  readonly #inBackground: (work: Promise<unknown>) => void
  /** Prompts that were taken before the host logged them, each with the task that it began, if any. */
  readonly #taken = new Map<string, Task | undefined>()
  /** Looked up once a turn, so that a Git which hangs is waited for once. */
  #repo: Promise<Repo> | undefined
  /** None for the rest of a turn in which something went wrong. The turn's end still tries to learn. */
  #memory: Memory | undefined
  #dropped: CompactedStep[] | undefined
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
    if (this.isInTurn) return this.#afterCompaction()
    // An empty first batch ends the turn, and a hint would make the model answer it.
    if (messages.length === 0) return []
    this.isInTurn = true
    this.#repo = this.#memories.repoOf(this.cwd)
    const memory = await this.#memories.refreshed(await this.#repo)
    this.#memory = memory
    if (this.#resumed) recoverEdits(this.#resumed, summaryOf(memory.db, this.#resumed.id))
    this.#resumed = undefined
    const hints = this.#afterCompaction()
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
    const rehearsal = preview.kind === 'shell' && rehearse(this.#engine.openTask, this.#memory.repo)
    if (rehearsal) this.#inBackground(rehearsal)
  }

  async afterTool(exec: Execution, result: unknown): Promise<Hint[]> {
    const hints: Hint[] = []
    for (const step of this.#normaliser.fromHook(exec, result)) {
      const watching = this.#tree.after(exec.callId)
      if (watching) this.#inBackground(watching)
      // The step counts even where the tree could not be looked at.
      const { task, step: analysed } = this.#addStep(step, watching && (await watching.catch(() => undefined)))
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
      const hints = tasks.flatMap(task => engine.hintRecordsOf(task))
      const ids = tasks.map(task => task.id)
      await keep(memory, tasks, true, hints)
      await settle(memory, ids)
    })
    learning.catch(() => engine.giveBack(tasks))
    this.#inBackground(learning)
  }

  pause(error: unknown): void {
    if (this.#memory && isCorruption(error)) setAside(this.#memory.store)
    this.#memory = undefined
  }

  #take(item: SessionItem): void {
    if (item.type === 'step') this.#addStep(item)
    else if (item.type === 'prompt') this.#takeLogged(item)
    else if (item.type === 'hint') this.#engine.adviser.inSight.noteLogged(item)
    else if (item.type === 'turn-end') this.endTurn()
    else if (item.type === 'compaction') {
      const episodes = this.#drop(item)
      if (episodes.length > 0) this.#inBackground(this.withMemory(({ db }) => saveEpisodes(db, episodes)))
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
    this.#steps.add(step, analysed, task)
    return { task, step: analysed }
  }

  #drop(compaction: Compaction): CompactedStep[] {
    const isSummary = compaction.how === 'summary'
    const episodes = this.#steps.drop(compaction.callIds, isSummary)
    if (isSummary) {
      this.#engine.adviser.inSight.noteCompaction(compaction)
      this.#dropped = [...(this.#dropped ?? []), ...episodes]
    }
    return episodes
  }

  #afterCompaction(): Hint[] {
    const dropped = this.#dropped
    this.#dropped = undefined
    return dropped && this.#memory ? this.#engine.adviseAfterCompaction(dropped, Date.now()) : []
  }
}
