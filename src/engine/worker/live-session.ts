import { withoutSecretsOf } from '../../analysis/redact/session.ts'
import type { StoredTasks } from '../../analysis/task/tasks.ts'
import { storedTasks } from '../../evidence/summaries/stored.ts'
import type { Repo } from '../../git/git.ts'
import type { Hint } from '../../memories/kind.ts'
import { loggedEvents } from '../../sessions/discover.ts'
import { fields, number } from '../../sessions/json.ts'
import { Normaliser } from '../../sessions/normaliser.ts'
import type { SessionItem, Step } from '../../sessions/types.ts'
import { isCorruption } from '../../store/db.ts'
import { explain } from '../../store/explain.ts'
import { setAside } from '../../store/open.ts'
import { markOf } from '../../store/running.ts'
import type { HintRecord } from '../../store/telemetry.ts'
import type { Config } from '../config.ts'
import { dropDraft, writeDraft } from '../drafts.ts'
import { Engine } from '../engine.ts'
import type { Memory } from '../memory.ts'
import { learnAll, saveAll, saveEntries, share } from '../save.ts'
import { Intake } from './intake.ts'
import { LiveFeed } from './live-feed.ts'
import type { Memories } from './memories.ts'
import { Place } from './place.ts'
import type { Preloader } from './preload.ts'
import type { FromWorker, HostHeader } from './protocol.ts'
import { RunningTurn } from './running-turn.ts'

export interface Surroundings {
  config: Config
  memories: Memories
  preloader: Preloader
  /** For work that no turn waits for. The host waits for it before it exits. */
  track(work: Promise<unknown>): void
  tell(message: FromWorker): void
}

/** One running session. A call that only reads does no I/O, unless it reaches a file that an adviser waits for. */
export class LiveSession {
  readonly place: Place
  readonly #around: Surroundings
  readonly #normaliser: Normaliser
  readonly #feed: LiveFeed
  readonly #intake: Intake
  readonly #running: RunningTurn
  #memory: Memory | undefined
  /** `paused` lasts for the rest of a turn in which something went wrong. The turn's end still tries to learn. */
  #turn: 'none' | 'running' | 'paused' = 'none'
  /** Of the latest event, unless its turn has ended. */
  #seq: number | undefined
  /** Earned by steps since the model's last request. */
  readonly #held: Hint[] = []

  constructor(header: HostHeader, around: Surroundings) {
    const cwd = header.cwd ?? process.cwd()
    this.place = new Place(cwd, around.memories)
    this.#around = around
    this.#normaliser = new Normaliser({ ...header, cwd })
    const stored: StoredTasks = id => this.#memory && storedTasks(this.#memory.db)(id)
    this.#feed = new LiveFeed(new Engine(this.#normaliser.header, this.place.paths, around.config, stored))
    this.#intake = new Intake(this.#feed)
    this.#running = new RunningTurn(header.id, () => this.#inBackground(memory => this.#draft(memory)))
  }

  /** For the events from before this worker knew the session, which were stored then. */
  async catchUp(header: HostHeader, earlier: unknown[] | number): Promise<void> {
    try {
      for await (const event of typeof earlier === 'number' ? loggedEvents(header, earlier) : earlier)
        this.#intake.addEarlier(this.#normaliser.push(event))
    } finally {
      this.#normaliser.endInheritance()
      this.place.moveTo(this.#normaliser.cwd)
    }
  }

  get waitsForPaths(): boolean {
    return this.#feed.engine.advisers.waitsForPaths
  }

  /** The hints of the open task, with what has followed each so far. */
  get hints(): HintRecord[] {
    const { openTask, advisers } = this.#feed.engine
    return openTask ? withoutSecretsOf(openTask, advisers.recordsOf(openTask)) : []
  }

  async onEvent(event: unknown): Promise<void> {
    this.#seq = number(fields(event).seq) ?? this.#seq
    for (const item of this.#normaliser.push(event)) {
      await this.#take(item)
      if (item.type === 'turn-end') await this.#endTurn()
    }
    if (!this.place.moveTo(this.#normaliser.cwd) || this.#turn !== 'running') return
    this.#turn = 'none'
    await this.#memoryForHints()
  }

  /** Does what needs no prompt, while the host is still putting the first request together. */
  async lookAhead(): Promise<void> {
    this.#around.preloader.promptPatterns()
    this.#turn = 'none'
    const memory = await this.#memoryForHints()
    if (memory) await this.#feed.engine.advisers.lookAhead(memory)
  }

  async startTurn(messages: unknown[]): Promise<Hint[]> {
    const memory = await this.#memoryForHints()
    if (!memory) return []
    const hints = await this.#feed.adviseAfterCompaction(memory)
    await this.#adviseOnNotices(memory, messages)
    hints.push(...this.#held.splice(0))
    for (const prompt of messages.flatMap(message => this.#normaliser.promptOf(message) ?? []))
      hints.push(...(await this.#feed.engine.adviseOnPrompt(memory, this.#feed.addPrompt(prompt), prompt)))
    this.#running.noteNews()
    this.#around.preloader.patterns()
    this.#around.preloader.partners(memory)
    return hints
  }

  async beforeModel(hasNews: boolean, notices: unknown[]): Promise<Hint[]> {
    if (!hasNews && !this.#feed.engine.advisers.hasReached) return []
    const memory = await this.#memoryForHints()
    if (!memory) return []
    this.#held.push(...(await this.#feed.adviseAfterCompaction(memory)))
    await this.#adviseOnNotices(memory, notices)
    this.#held.push(...(await this.#feed.engine.adviseOnReply(memory)))
    return this.#held.splice(0)
  }

  async beforeTool(exec: unknown): Promise<void> {
    const preview = this.#normaliser.preview(exec)
    const memory = preview && (await this.#memoryForHints())
    if (memory) await this.#feed.tree.before(callIdOf(exec), preview, this.#around.memories.watchOf(memory))
  }

  /** For a call that began before the tree had been looked at. */
  unwatch(exec: unknown): void {
    this.#feed.tree.drop(callIdOf(exec))
  }

  async onToolEnd(exec: unknown, result: unknown, mayEarnHint: boolean): Promise<void> {
    // The step counts even where the store or the tree could not be looked at.
    const memory = mayEarnHint ? await this.#memoryForHints().catch(error => this.onFault(error, true)) : undefined
    if (!memory) this.unwatch(exec)
    for (const raw of this.#normaliser.fromHook(exec, result))
      await (memory ? this.#adviseOnStep(memory, raw, callIdOf(exec)) : this.#take(raw))
  }

  /** Hints that reached the model are stored at once. Those that came too late were never given. */
  settle(hints: Hint[], wereGiven: boolean): void {
    if (!wereGiven) this.#feed.engine.advisers.retract(hints)
    else {
      const records = this.hints.filter(({ said }) => hints.some(({ text }) => text === said?.text))
      this.#inBackground(memory => saveAll(memory, [], true, records))
    }
  }

  /** Learning is off the turn's path. */
  async #endTurn(): Promise<void> {
    const { engine, tree } = this.#feed
    const seq = this.#seq ?? -1
    this.#seq = undefined
    this.#turn = 'none'
    this.#running.stopDrafts()
    tree.endTurn()
    this.settle(this.#held.splice(0), false)
    const repo = await this.place.repo()
    const isOn = await this.#connect(repo)
    const tasks = engine.takeUnlearned(true)
    const learning = async (memory: Memory): Promise<void> => {
      for (const task of tasks) task.net = tree.netOf(task)
      const hints = tasks.flatMap(task => withoutSecretsOf(task, engine.advisers.recordsOf(task)))
      const ids = tasks.map(task => task.id)
      await saveAll(memory, await learnAll(memory, tasks, true), true, hints)
      this.#around.tell({ type: 'stored', session: this.#normaliser.header.id, seq })
      await this.#dropDraft(memory)
      await share(memory, ids)
      await this.#around.memories.writeViews(memory)
    }
    if (!isOn || tasks.length === 0) this.#inBackground(memory => this.#dropDraft(memory))
    const learned = isOn && tasks.length > 0 ? this.#around.memories.use(repo, learning) : Promise.resolve()
    learned.catch(() => engine.giveBack(tasks))
    this.#track(learned.finally(() => this.#turn !== 'none' || this.#running.unmark()))
  }

  /** A turn that is cut short is learned as far as it got. */
  async release(): Promise<void> {
    if (this.#turn !== 'none') await this.#take({ type: 'turn-end', ending: 'stopped' })
    if (this.#turn !== 'none' || this.#seq !== undefined) await this.#endTurn()
  }

  onFault(error: unknown, pauses: boolean): undefined {
    this.#around.tell({ type: 'log', cause: explain(error), effect: 'The turn goes on without memory.' })
    const isDamaged = isCorruption(error)
    if (this.#memory && isDamaged) setAside(this.#memory.store)
    if (this.#turn !== 'none' && (pauses || isDamaged)) this.#turn = 'paused'
  }

  /** None while tmem is off, or the turn is paused. The first call of a turn takes in what a pull has brought. */
  async #memoryForHints(): Promise<Memory | undefined> {
    if (this.#turn === 'paused') return undefined
    const isNewTurn = this.#turn === 'none'
    this.#turn = 'running'
    if (isNewTurn) this.place.lookAgain()
    const repo = await this.place.repo()
    const wasOff = this.#intake.isOff
    if (!isNewTurn && !wasOff && this.#intake.lookAtSwitch(repo)) return this.#memory
    if (!(await this.#connect(repo))) return undefined
    this.#running.mark(repo)
    return this.#around.memories.refreshed(repo)
  }

  /** Opens the store and takes the items that waited for it. Returns false while tmem is off. */
  async #connect(repo: Repo): Promise<boolean> {
    const isOn = this.#intake.lookAtSwitch(repo)
    // A session that was killed and is now resumed must find its own work stored.
    if (isOn) this.#memory = await this.#around.memories.use(repo, memory => memory.recover().then(() => memory))
    await this.#intake.open(isOn ? this.#memory?.db : undefined)
    return isOn
  }

  async #adviseOnStep(memory: Memory, raw: Step, callId: string): Promise<void> {
    const sighting = await this.#feed.tree.after(callId)?.catch(error => this.onFault(error, true))
    const { task, step } = await this.#feed.addStep(raw, sighting, memory.repo)
    this.#held.push(...(await this.#feed.engine.adviseOnStep(memory, task, step)))
    this.#running.noteNews()
    this.#around.preloader.outlines(memory, step)
  }

  /** A job's notice is logged only with the request that holds it, which is too late for its hints. */
  async #adviseOnNotices(memory: Memory, messages: unknown[]): Promise<void> {
    for (const raw of messages.flatMap(message => this.#normaliser.jobEndIn(message)))
      await this.#adviseOnStep(memory, raw, '')
  }

  async #draft(memory: Memory): Promise<void> {
    const { engine, tree } = this.#feed
    if (this.#turn === 'none') return
    if (!this.#intake.lookAtSwitch(memory.repo)) return this.#dropDraft(memory)
    // The task goes on meanwhile.
    const tasks = engine.unlearned.map(task => ({ ...task, steps: [...task.steps], net: tree.netOf(task) }))
    await writeDraft(memory.repo, this.#normaliser.header.id, await learnAll(memory, tasks, true))
  }

  #dropDraft({ store, repo }: Memory): Promise<void> {
    return dropDraft(store, markOf(repo, this.#normaliser.header.id))
  }

  async #take(item: SessionItem): Promise<void> {
    const entries = await this.#intake.take(item)
    if (item.type !== 'hint' && !(item.type === 'step' && (item.kind === 'read' || item.kind === 'search')))
      this.#running.noteNews()
    if (entries.length > 0 && this.#memory && this.#intake.lookAtSwitch(this.#memory.repo))
      this.#inBackground(memory => saveEntries(memory, entries))
  }

  #inBackground(work: (memory: Memory) => Promise<unknown>): void {
    if (this.#memory) this.#track(this.#around.memories.use(this.#memory.repo, work))
  }

  #track(work: Promise<unknown>): void {
    this.#around.track(work.catch(error => this.onFault(error, false)))
  }
}

function callIdOf(exec: unknown): string {
  return String(fields(exec).callId)
}
