import type { Hint } from '../../memories/kind.ts'
import { loggedEvents } from '../../sessions/discover.ts'
import { explain } from '../../store/explain.ts'
import type { Config } from '../config.ts'
import { LiveSession } from './live-session.ts'
import type { Memories } from './memories.ts'
import { Preloader } from './preload.ts'
import type { FromWorker, Notice, TurnAnswer, TurnQuestion } from './protocol.ts'

interface Open {
  live: LiveSession
  /** The end of the work on its messages so far. */
  queue: Promise<unknown>
  /** By question: what to do once the host has said whether the answer came in time. */
  unsettled: Map<number, (isInTime: boolean) => void>
}

type SessionNotice = Extract<Notice, { session: string }>

/** The sessions of one DSH process, and the edge at which every fault of theirs is caught. */
export class Sessions {
  readonly config: Config
  readonly #memories: Memories
  readonly #tell: (message: FromWorker) => void
  readonly #preloader = new Preloader()
  readonly #open = new Map<string, Open>()
  readonly #background = new Set<Promise<unknown>>()

  constructor(config: Config, memories: Memories, tell: (message: FromWorker) => void) {
    this.config = config
    this.#memories = memories
    this.#tell = tell
  }

  find(session: string): LiveSession | undefined {
    return this.#open.get(session)?.live
  }

  hear(notice: SessionNotice): void {
    const { session } = notice
    if (notice.type === 'open') this.#start(notice)
    else if (notice.type === 'event') this.#inOrder(session, ({ live }) => live.onEvent(notice.event))
    else if (notice.type === 'turn-nears') this.#inOrder(session, ({ live }) => live.lookAhead())
    else if (notice.type === 'tool-ended')
      this.#inOrder(session, ({ live }) => live.onToolEnd(notice.exec, notice.result, notice.mayEarnHint))
    else if (notice.type === 'unwatch') this.#inOrder(session, ({ live }) => live.unwatch(notice.exec))
    else if (notice.type === 'release') this.#release(session)
    else {
      this.#inOrder(session, ({ unsettled }) => {
        const settle = unsettled.get(notice.question)
        unsettled.delete(notice.question)
        settle?.(notice.isInTime)
      })
    }
  }

  /** Never rejects. After a fault the session does no more I/O in this turn, so a hanging Git costs one wait. */
  async answer(question: TurnQuestion, id: number): Promise<TurnAnswer> {
    const given = await this.#inOrder(question.session, async ({ live, unsettled }) => {
      const hints = await hintsFor(live, question)
      if (hints.length > 0) unsettled.set(id, isInTime => live.settle(hints, isInTime))
      return hints
    })
    return { hints: given?.map(hint => hint.text) ?? [], waitsForPaths: !!this.find(question.session)?.waitsForPaths }
  }

  /** Resolves once all that the sessions have been sent is handled, and what it teaches is stored. */
  async written(): Promise<void> {
    await Promise.all([...this.#open.values()].map(({ queue }) => queue))
    await Promise.all(this.#background)
  }

  /** A turn that the host's exit cuts short is learned as far as it got. */
  async close(): Promise<void> {
    for (const session of this.#open.keys()) this.#release(session)
    while (this.#background.size > 0) await this.written()
  }

  #start({ session, header, earlier }: Extract<Notice, { type: 'open' }>): void {
    this.#release(session)
    const live: LiveSession = new LiveSession(header, {
      config: this.config,
      memories: this.#memories,
      preloader: this.#preloader,
      inBackground: work => this.#track(work.catch(error => this.#fault(live, error, false))),
      onStored: seq => this.#tell({ type: 'stored', session, seq }),
    })
    this.#open.set(session, { live, queue: Promise.resolve(), unsettled: new Map() })
    this.#inOrder(session, () => live.catchUp(typeof earlier === 'number' ? loggedEvents(header, earlier) : earlier))
  }

  #release(session: string): void {
    const released = this.#inOrder(session, ({ live, unsettled }) => {
      for (const settle of unsettled.values()) settle(false)
      return live.release()
    })
    this.#track(released)
    this.#open.delete(session)
  }

  #inOrder<Result>(session: string, work: (open: Open) => Result | Promise<Result>): Promise<Result | undefined> {
    const open = this.#open.get(session)
    if (!open) return Promise.resolve(undefined)
    const result = open.queue.then(() => work(open)).catch(error => this.#fault(open.live, error, true))
    open.queue = result
    return result
  }

  #track(work: Promise<unknown>): void {
    const tracked = work.finally(() => this.#background.delete(tracked))
    this.#background.add(tracked)
  }

  #fault(live: LiveSession, error: unknown, pauses: boolean): undefined {
    this.#tell({ type: 'log', cause: explain(error), effect: 'The turn goes on without memory.' })
    live.onFault(error, pauses)
  }
}

async function hintsFor(live: LiveSession, question: TurnQuestion): Promise<Hint[]> {
  if (question.type === 'turn-starts') return live.startTurn(question.messages)
  if (question.type === 'before-model') return live.beforeModel(question.hasNews, question.notices)
  await live.beforeTool(question.exec)
  return []
}
