import type { Config } from '../engine/config.ts'
import { explain } from '../store/explain.ts'
import type { HostSession } from './host.ts'
import { LiveSession } from './live-session.ts'
import type { Log } from './log.ts'
import { Memories } from './memories.ts'

/** DSH waits five seconds for a plugin to close. */
const LONGEST_CLOSE_MS = 4500

/** The sessions of one DSH process, and the edge at which every fault is caught. */
export class Sessions {
  readonly #config: Config
  readonly #log: Log
  readonly #memories: Memories
  readonly #live = new WeakMap<HostSession, LiveSession>()
  readonly #inTurn = new Set<LiveSession>()
  readonly #background = new Set<Promise<unknown>>()

  constructor(config: Config, log: Log) {
    this.#config = config
    this.#log = log
    this.#memories = new Memories(log)
  }

  /** `upTo` is the event at hand, which the session's own list of events already holds. */
  get(session: HostSession, upTo?: number): LiveSession {
    let live = this.#live.get(session)
    if (!live) {
      live = new LiveSession(session, this.#config, this.#memories, work => this.#track(session, work))
      this.#live.set(session, live)
      live.catchUp((session.snapshotEvents?.() ?? session.events ?? []).slice(0, upTo))
    }
    return live
  }

  /** Never rejects. After a fault the session does no more I/O in this turn, so a hanging Git costs one wait. */
  async use<Result>(
    session: HostSession,
    work: (live: LiveSession) => Result | Promise<Result>,
    upTo?: number,
  ): Promise<Result | undefined> {
    try {
      const live = this.get(session, upTo)
      const result = work(live)
      if (live.isInTurn) this.#inTurn.add(live)
      else this.#inTurn.delete(live)
      return await result
    } catch (error) {
      this.#fault(session, error)
      return undefined
    }
  }

  release(session: HostSession): void {
    if (this.#live.has(session)) void this.use(session, live => live.endTurn())
  }

  /** Resolves once all that the sessions have sent to their memories is stored. */
  async written(): Promise<void> {
    await Promise.all(this.#background)
  }

  /** A turn that the host's exit cuts short is learned as far as it got. */
  async close(): Promise<void> {
    for (const live of this.#inTurn) live.endTurn()
    let timer: NodeJS.Timeout | undefined
    const timeUp = new Promise(resolve => {
      timer = setTimeout(resolve, LONGEST_CLOSE_MS)
    })
    await Promise.race([this.written().then(() => this.#memories.rebuilt()), timeUp])
    clearTimeout(timer)
    this.#memories.close()
  }

  #track(session: HostSession, work: Promise<unknown>): void {
    const tracked = work.catch(error => this.#fault(session, error)).finally(() => this.#background.delete(tracked))
    this.#background.add(tracked)
  }

  #fault(session: HostSession, error: unknown): void {
    this.#log(explain(error), 'The turn goes on without memory.')
    this.#live.get(session)?.pause(error)
  }
}
