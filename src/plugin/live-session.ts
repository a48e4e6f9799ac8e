import { realpathSync } from 'node:fs'
import { RepoPaths } from '../analysis/paths.ts'
import type { Config } from '../config.ts'
import { Engine } from '../engine.ts'
import { keep, settle } from '../keep.ts'
import { type Episode, StepsInSight } from '../learn/episodes.ts'
import { recoverEdits } from '../learn/resume.ts'
import type { Task } from '../learn/tasks.ts'
import type { Memory } from '../memory.ts'
import type { Hint } from '../recall/hint.ts'
import { rootOf } from '../repo/tree.ts'
import type { Sighting } from '../repo/watch.ts'
import { Normaliser } from '../session/normaliser.ts'
import type { Compaction, SessionItem, Step } from '../session/types.ts'
import { isCorruption } from '../store/db.ts'
import { saveEpisodes } from '../store/episodes.ts'
import { summaryOf } from '../store/lessons.ts'
import { setAside } from '../store/open.ts'
import type { Execution, HostMessage, HostSession } from './host.ts'
import { LiveTree } from './live-tree.ts'
import type { Memories } from './memories.ts'

/** One running session. Only a turn's start and end, and calls that run or write something, do any I/O. */
export class LiveSession {
  readonly #normaliser: Normaliser
  readonly #engine: Engine
  readonly #tree: LiveTree
  readonly #steps = new StepsInSight()
  readonly #memories: Memories
  readonly #inBackground: (work: Promise<unknown>) => Promise<void>
  /** Prompts that were taken before the host logged them. */
  readonly #taken = new Set<string>()
  #opened: Memory | undefined
  /** For the rest of a turn in which something went wrong. The turn's end still tries to learn. */
  #isPaused = false
  #hasTurnBegun = false
  #dropped: Episode[] | undefined
  #resumed: Task | undefined
  #writing: Promise<void> = Promise.resolve()

  constructor(
    session: HostSession,
    config: Config,
    memories: Memories,
    inBackground: (work: Promise<unknown>) => Promise<void>,
  ) {
    this.#normaliser = new Normaliser(session.header)
    const { header } = this.#normaliser
    const root = rootOf(header.cwd)
    this.#engine = new Engine(header, new RepoPaths(root, realpathSync(root)), config)
    this.#tree = new LiveTree(this.#engine)
    this.#memories = memories
    this.#inBackground = inBackground
  }

  get #memory(): Memory | undefined {
    return this.#isPaused ? undefined : this.#opened
  }

  get cwd(): string {
    return this.#normaliser.header.cwd
  }

  /** A resumed session's earlier events tell what the model can see and where its task stands. They were learned then. */
  catchUp(events: readonly unknown[]): void {
    for (const item of events.flatMap(event => this.#normaliser.push(event))) this.#take(item)
    this.#engine.takeUnlearned(true)
    this.#resumed = this.#engine.openTask
    this.#dropped = undefined
  }

  onEvent(event: unknown): void {
    for (const item of this.#normaliser.push(event)) this.#take(item)
  }

  async beforeModel(queued: HostMessage[]): Promise<string[]> {
    const dropped = this.#dropped
    this.#dropped = undefined
    const hints: Hint[] = dropped && this.#memory ? this.#engine.adviseAfterCompaction(dropped, Date.now()) : []
    if (this.#hasTurnBegun) return textsOf(hints)
    this.#hasTurnBegun = true
    const prompts = queued.flatMap(message => this.#normaliser.promptOf(message) ?? [])
    const tasks = prompts.map(prompt => {
      this.#taken.add(prompt.id)
      return { prompt, task: this.#engine.addPrompt(prompt) }
    })
    await this.#writing
    const memory = await this.#memories.at(this.cwd)
    this.#opened = memory
    this.#isPaused = false
    if (this.#resumed) recoverEdits(this.#resumed, summaryOf(memory.db, this.#resumed.id))
    this.#resumed = undefined
    for (const { prompt, task } of tasks) hints.push(...(await this.#engine.adviseOnPrompt(memory, task, prompt)))
    return textsOf(hints)
  }

  async beforeTool(exec: Execution): Promise<void> {
    const preview = this.#normaliser.preview(exec)
    if (preview && this.#memory) await this.#tree.before(exec.callId, preview, this.#memory.repo)
  }

  async afterTool(exec: Execution, result: unknown): Promise<string[]> {
    const hints: Hint[] = []
    for (const step of this.#normaliser.fromHook(exec, result)) {
      const watching = this.#tree.after(exec.callId)
      // The step counts even where the tree could not be looked at.
      const { task, deed } = this.#addStep(
        step,
        watching && (await watching.catch(error => void this.#inBackground(Promise.reject(error)))),
      )
      if (this.#memory) hints.push(...(await this.#engine.adviseOnStep(this.#memory, task, deed)))
    }
    return textsOf(hints)
  }

  /** The memory with all that this session has sent to it, for the model's tools and the slash command. */
  async settledMemory(): Promise<Memory> {
    await this.#writing
    return this.#memory ?? this.#memories.at(this.cwd)
  }

  written(): Promise<void> {
    return this.#writing
  }

  endTurn(): void {
    this.#hasTurnBegun = false
    this.#tree.endTurn()
    const engine = this.#engine
    const tasks = this.#opened ? engine.takeUnlearned(true) : []
    for (const task of tasks) this.#tree.conclude(task)
    if (tasks.length === 0) return
    this.#write(async memory => {
      try {
        await keep(
          memory,
          tasks,
          true,
          tasks.flatMap(task => engine.hintRecordsOf(task)),
        )
      } catch (error) {
        engine.giveBack(tasks)
        throw error
      }
      await settle(
        memory,
        tasks.map(task => task.id),
      )
    })
  }

  pause(error: unknown): void {
    this.#isPaused = true
    if (!this.#opened || !isCorruption(error)) return
    setAside(this.#opened.store)
    this.#opened = undefined
  }

  #take(item: SessionItem): void {
    if (item.type === 'step') this.#addStep(item)
    else if (item.type === 'prompt' && !this.#taken.delete(item.id)) this.#engine.addPrompt(item)
    else if (item.type === 'hint') this.#engine.adviser.inSight.noteLogged(item)
    else if (item.type === 'compaction') this.#compact(item)
    else if (item.type === 'turn-end') this.endTurn()
  }

  #addStep(step: Step, sighting?: Sighting): ReturnType<Engine['addStep']> {
    const added = this.#engine.addStep(step, sighting)
    if (sighting) this.#tree.credit(added.task, sighting)
    this.#steps.add(step, added.deed, added.task)
    return added
  }

  #compact(compaction: Compaction): void {
    const episodes = this.#steps.drop(compaction.callIds, compaction.how === 'summary')
    if (episodes.length > 0) this.#write(({ db }) => saveEpisodes(db, episodes))
    if (compaction.how !== 'summary') return
    this.#engine.adviser.inSight.noteCompaction(compaction)
    this.#dropped = [...(this.#dropped ?? []), ...episodes]
  }

  /** Writes follow one another, off the turn's path. The host waits for them before it exits. */
  #write(work: (memory: Memory) => Promise<void>): void {
    const memory = this.#opened
    if (memory) this.#writing = this.#inBackground(this.#writing.then(() => work(memory)))
  }
}

function textsOf(hints: Hint[]): string[] {
  return hints.map(hint => hint.text)
}
