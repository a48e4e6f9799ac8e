import { messageOf } from '../base/errors.ts'
import type { Log, SessionName } from '../engine/worker/protocol.ts'
import type { HostSession } from './host.ts'
import { Link, startThread, type Thread, within } from './link.ts'
import type { AllRequests as Requests } from './requests.ts'
import { SessionRelay } from './session-relay.ts'

/** DSH waits five seconds for a plugin to close. */
const LONGEST_CLOSE_MS = 4700
/** Of that, what the worker leaves itself to stop its Gits and say so. */
const WINDING_UP_MS = 200

export interface RelayOptions {
  start?: (() => Thread) | undefined
  /** The longest that a turn waits at any one point. */
  deadlineMs: number
  closeMs: number
  /** Whether to open the store of the process's own folder ahead of need. */
  preloads: boolean
}

export const RELAY_OPTIONS: RelayOptions = { deadlineMs: 3000, closeMs: LONGEST_CLOSE_MS, preloads: true }

/** Passes the sessions of one DSH process on to the worker. No fault gets past it into a turn. */
export class Relay {
  readonly #options: RelayOptions
  readonly #log: Log
  readonly #link: Link
  readonly #sessions = new Map<string, SessionRelay>()

  constructor(config: unknown, log: Log, options: RelayOptions) {
    this.#options = options
    this.#log = log
    this.#link = new Link({
      start: options.start ?? startThread,
      // A setting may be anything that YAML can make, and only plain data can cross.
      greeting: JSON.parse(JSON.stringify({ type: 'start', config, preloads: options.preloads })),
      log,
      onStored: (id, seq) => this.#sessions.get(id)?.onStored(seq),
      onDeath: () => {
        for (const relay of this.#sessions.values()) relay.onWorkerDeath()
        // Later, since a death may be found in the middle of a hook.
        setImmediate(() => this.#openAll())
      },
    })
    // The worker loads while the host does.
    this.#safely(() => this.#link.connect())
  }

  use<Result>(session: HostSession, work: (relay: SessionRelay) => Result, upTo?: number): Result | undefined {
    return this.#safely(() => {
      const known = this.#sessions.get(session.header.id)
      if (known?.session === session) return work(known)
      const relay = new SessionRelay(session, this.#link, this.#options.deadlineMs, upTo)
      this.#sessions.set(session.header.id, relay)
      return work(relay)
    })
  }

  /** As `use`, for a point at which the turn may wait for hints. Never rejects. */
  async hints(session: HostSession, ask: (relay: SessionRelay) => Promise<string[]> | undefined): Promise<string[]> {
    return (await this.use(session, ask)?.catch(error => this.#fault(error))) ?? []
  }

  release(session: HostSession): void {
    if (this.#sessions.get(session.header.id)?.session !== session) return
    this.use(session, relay => relay.release())
    this.#sessions.delete(session.header.id)
  }

  /** Runs one of the requests in the worker. It rejects with one line that names the cause. */
  async request<Name extends keyof Requests>(
    { id, cwd }: SessionName,
    name: Name,
    input: Parameters<Requests[Name]>[1],
    deadlineMs: number,
  ): Promise<Awaited<ReturnType<Requests[Name]>>> {
    this.#link.connect()
    const about = { id, ...(cwd && { cwd }) }
    const reply = await within(deadlineMs, this.#link.ask({ type: 'request', about, name, input }).reply)
    if (reply?.type === 'answer') return reply.value as Awaited<ReturnType<Requests[Name]>>
    if (reply?.type === 'refusal') throw new Error(reply.reason)
    throw new Error(reply ? 'tmem’s worker stopped. Try again.' : `tmem did not answer within ${deadlineMs / 1000} s.`)
  }

  /** Resolves once all is stored, by a new worker if need be. */
  async close(): Promise<void> {
    const end = performance.now() + this.#options.closeMs
    while (this.#safely(() => this.#link.connect())) {
      this.#openAll()
      const left = end - performance.now()
      const withinMs = Math.max(0, left - WINDING_UP_MS)
      const reply = await within(left, this.#link.ask({ type: 'close', withinMs }).reply)
      if (reply?.type === 'lost') continue
      if (reply?.type !== 'answer' || !reply.value)
        this.#log('DSH is ending before all was stored.', '"tmem capture" learns the rest from its log.')
      break
    }
    this.#link.end()
  }

  #openAll(): void {
    for (const relay of this.#sessions.values()) this.#safely(() => relay.open())
  }

  #safely<Result>(work: () => Result): Result | undefined {
    try {
      return work()
    } catch (error) {
      return this.#fault(error)
    }
  }

  #fault(error: unknown): undefined {
    this.#log(messageOf(error), 'The turn goes on without memory.')
  }
}
