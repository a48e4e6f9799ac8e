import type { Config } from '../config.ts'
import { explain } from '../explain.ts'
import type { HostSession } from './host.ts'
import { LiveSession } from './live-session.ts'
import { Memories } from './memories.ts'

/** DSH waits five seconds for a plugin to close. */
const LONGEST_CLOSE_MS = 4500

/** The sessions of one DSH process, and the edge at which every fault is caught. */
export class Sessions {
  readonly #config: Config
  readonly #log: (line: string) => void
  readonly #memories: Memories
  readonly #live = new WeakMap<HostSession, LiveSession>()
  readonly #background = new Set<Promise<unknown>>()

  constructor(config: Config, log: (line: string) => void) {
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
      return await work(this.get(session, upTo))
    } catch (error) {
      this.#fault(session, error)
      return undefined
    }
  }

  release(session: HostSession): void {
    this.#live.get(session)?.endTurn()
  }

  async close(): Promise<void> {
    let timer: NodeJS.Timeout | undefined
    const timeUp = new Promise(resolve => {
      timer = setTimeout(resolve, LONGEST_CLOSE_MS)
    })
    await Promise.race([Promise.all(this.#background), timeUp])
    clearTimeout(timer)
    await this.#memories.close()
  }

  #track(session: HostSession, work: Promise<unknown>): Promise<void> {
    const tracked = work
      .then(
        () => {},
        error => this.#fault(session, error),
      )
      .finally(() => this.#background.delete(tracked))
    this.#background.add(tracked)
    return tracked
  }

  #fault(session: HostSession, error: unknown): void {
    this.#log(`${explain(error)} The turn goes on without memory.`)
    this.#live.get(session)?.pause(error)
  }
}
