import type { EventEmitter } from 'node:events'
import { extname } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { Answer, FromWorker, Log, Question, ToWorker } from '../engine/worker/protocol.ts'

/** A worker that owes an answer for this long is taken for dead. */
const LONGEST_SILENCE_MS = 150_000
/** A worker that keeps dying is left alone for a while. */
const MOST_DEATHS = { count: 3, withinMs: 60_000 }

/** What is used of a `Worker`. */
export interface Thread extends Pick<EventEmitter, 'on'> {
  postMessage(batch: ToWorker[]): void
  unref(): void
  terminate(): unknown
}

export type Reply = Answer | { type: 'lost' }

export interface LinkOptions {
  start(): Thread
  /** What each worker is told first. */
  greeting: ToWorker
  log: Log
  onStored(session: string, seq: number): void
  /** The next message goes to a new worker, which knows no session. */
  onDeath(): void
}

export function startThread(): Thread {
  return new Worker(new URL(`./worker${extname(import.meta.url)}`, import.meta.url), {
    name: 'tmem',
    // The host's loaders and hooks are not for tmem.
    execArgv: [],
    // Running out of these ends the worker, where it would otherwise end the host.
    resourceLimits: { maxYoungGenerationSizeMb: 8, maxOldGenerationSizeMb: 1024 },
  })
}

/** The host's side of the protocol. It replaces a worker that has died. */
export class Link {
  readonly #options: LinkOptions
  readonly #owed = new Map<number, { since: number; resolve(reply: Reply): void }>()
  #thread: Thread | undefined
  #unsent: ToWorker[] = []
  #deaths: number[] = []
  #lastId = 0
  #isEnded = false

  constructor(options: LinkOptions) {
    this.#options = options
  }

  /** Starts a worker where there is none and there may be one. Returns whether there is one. */
  connect(): boolean {
    const [oldest] = this.#owed.values()
    if (oldest && performance.now() - oldest.since > LONGEST_SILENCE_MS) this.#bury(this.#thread, 'it did not answer')
    if (this.#thread || this.#isEnded) return !!this.#thread
    this.#deaths = this.#deaths.filter(time => performance.now() - time < MOST_DEATHS.withinMs)
    if (this.#deaths.length >= MOST_DEATHS.count) return false
    const thread = this.#options.start()
    this.#thread = thread
    thread.on('message', message => thread === this.#thread && this.#hear(message))
    thread.on('error', error => this.#bury(thread, error instanceof Error ? error.message : String(error)))
    thread.on('exit', code => this.#bury(thread, `exit code ${code}`))
    thread.unref()
    this.tell(this.#options.greeting)
    return true
  }

  tell(message: ToWorker): void {
    this.#thread?.postMessage([...this.#unsent.splice(0), message])
  }

  /** Waking the worker costs more than the message does, so this one goes with the next. */
  tellLater(notice: ToWorker): void {
    if (this.#thread) this.#unsent.push(notice)
  }

  ask(question: Question): { id: number; reply: Promise<Reply> } {
    const id = ++this.#lastId
    const { promise: reply, resolve } = Promise.withResolvers<Reply>()
    this.tell({ ...question, id })
    if (this.#thread) this.#owed.set(id, { since: performance.now(), resolve })
    else resolve({ type: 'lost' })
    return { id, reply }
  }

  end(): void {
    this.#isEnded = true
    this.#release()
  }

  #hear(message: FromWorker): void {
    if (message.type === 'log') this.#options.log(message.cause, message.effect)
    else if (message.type === 'stored') this.#options.onStored(message.session, message.seq)
    else {
      this.#owed.get(message.id)?.resolve(message)
      this.#owed.delete(message.id)
    }
  }

  #bury(thread: Thread | undefined, cause: string): void {
    if (thread !== this.#thread) return
    this.#deaths.push(performance.now())
    this.#release()
    this.#options.log(`Its worker stopped: ${cause.replace(/\.$/, '')}.`, 'A new one takes over.')
    this.#options.onDeath()
  }

  #release(): void {
    this.#thread?.terminate()
    this.#thread = undefined
    this.#unsent = []
    for (const { resolve } of this.#owed.values()) resolve({ type: 'lost' })
    this.#owed.clear()
  }
}

/** Nothing where the reply has not come within the time. */
export function within(ms: number, reply: Promise<Reply>): Promise<Reply | undefined> {
  return new Promise(resolve => {
    const timer = setTimeout(resolve, ms)
    void reply.then(value => {
      clearTimeout(timer)
      resolve(value)
    })
  })
}
