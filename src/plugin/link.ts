import type { EventEmitter } from 'node:events'
import { extname } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { FromWorker, Log, Notice, Question, ToWorker } from '../engine/worker/protocol.ts'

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

export type Reply = { is: 'answer'; value: unknown } | { is: 'refusal'; reason: string } | { is: 'lost' }

export interface LinkListener {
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
  readonly #start: () => Thread
  readonly #config: unknown
  readonly #log: Log
  readonly #listener: LinkListener
  readonly #owed = new Map<number, { since: number; resolve(reply: Reply): void }>()
  #thread: Thread | undefined
  #unsent: ToWorker[] = []
  #deaths: number[] = []
  #lastId = 0
  #isEnded = false

  constructor(start: () => Thread, config: unknown, log: Log, listener: LinkListener) {
    this.#start = start
    // A setting may be anything that YAML can make, and only plain data can cross.
    this.#config = JSON.parse(JSON.stringify(config) ?? 'null')
    this.#log = log
    this.#listener = listener
  }

  /** Starts a worker where there is none and there may be one. Returns whether there is one. */
  connect(): boolean {
    const [oldest] = this.#owed.values()
    if (oldest && performance.now() - oldest.since > LONGEST_SILENCE_MS) this.#bury(this.#thread, 'it did not answer')
    if (this.#thread || this.#isEnded) return !!this.#thread
    this.#deaths = this.#deaths.filter(time => performance.now() - time < MOST_DEATHS.withinMs)
    if (this.#deaths.length >= MOST_DEATHS.count) return false
    const thread = this.#start()
    this.#thread = thread
    thread.on('message', message => thread === this.#thread && this.#hear(message))
    thread.on('error', error => this.#bury(thread, error instanceof Error ? error.message : String(error)))
    thread.on('exit', code => this.#bury(thread, `exit code ${code}`))
    thread.unref()
    this.tell({ type: 'configure', config: this.#config })
    return true
  }

  tell(message: ToWorker): void {
    this.#thread?.postMessage([...this.#unsent.splice(0), message])
  }

  /** Waking the worker costs more than the message does, so this one goes with the next. */
  tellLater(notice: Notice): void {
    if (this.#thread) this.#unsent.push(notice)
  }

  ask(question: Question): { id: number; reply: Promise<Reply> } {
    const id = ++this.#lastId
    const { promise: reply, resolve } = Promise.withResolvers<Reply>()
    this.tell({ ...question, id })
    if (this.#thread) this.#owed.set(id, { since: performance.now(), resolve })
    else resolve({ is: 'lost' })
    return { id, reply }
  }

  end(): void {
    this.#isEnded = true
    this.#release()
  }

  #hear(message: FromWorker): void {
    if (message.type === 'log') this.#log(message.cause, message.effect)
    else if (message.type === 'stored') this.#listener.onStored(message.session, message.seq)
    else {
      const reply: Reply =
        message.type === 'answer' ? { is: 'answer', value: message.value } : { is: 'refusal', reason: message.reason }
      this.#owed.get(message.id)?.resolve(reply)
      this.#owed.delete(message.id)
    }
  }

  #bury(thread: Thread | undefined, cause: string): void {
    if (thread !== this.#thread) return
    this.#deaths.push(performance.now())
    this.#release()
    this.#log(`Its worker stopped: ${cause.replace(/\.$/, '')}.`, 'A new one takes over.')
    this.#listener.onDeath()
  }

  #release(): void {
    this.#thread?.terminate()
    this.#thread = undefined
    this.#unsent = []
    for (const { resolve } of this.#owed.values()) resolve({ is: 'lost' })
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
