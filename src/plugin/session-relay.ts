import type { TurnQuestion } from '../engine/worker/protocol.ts'
import { essenceOfEvent, essenceOfResult, mayChange, mayEarnHint } from '../sessions/dsh/essence.ts'
import type { Execution, HostEvent, HostSession } from './host.ts'
import { type Link, within } from './link.ts'

/** A hook or the turn's end soon follows each of these. */
const UNHURRIED = new Set(['assistant/message', 'tool/call', 'tool/result'])

/** One session on the host's thread: it knows what to pass on, and when a turn has anything to wait for. */
export class SessionRelay {
  readonly session: HostSession
  /** How many of the session's first events need no learning: an earlier process's, or stored since. */
  storedEvents: number
  readonly #link: Link
  readonly #deadlineMs: number
  readonly #id: string
  /** The calls whose results the present worker has had from a hook. None until it knows the session. */
  #reported: Set<string> | undefined
  #isInTurn = false
  /** Whether anything has happened that may earn a hint before the model's next step. */
  #hasNews = false
  /** While an answer is overdue, the turn waits for no other. */
  #isBehind = false

  /** `upTo` is the event at hand, which the session's own list of events already holds. */
  constructor(session: HostSession, link: Link, deadlineMs: number, upTo?: number) {
    this.session = session
    this.storedEvents = upTo ?? eventsOf(session).length
    this.#link = link
    this.#deadlineMs = deadlineMs
    this.#id = session.header.id
  }

  /** Makes sure that the worker knows the session, and all its events before `upTo`. */
  open(upTo?: number): boolean {
    if (!this.#link.connect()) return false
    if (this.#reported) return true
    this.#reported = new Set()
    const [session, events] = [this.#id, eventsOf(this.session).slice(0, upTo)]
    const essential = (some: readonly unknown[]): unknown[] => some.flatMap(event => essenceOfEvent(event) ?? [])
    const earlier = essential(events.slice(0, this.storedEvents))
    this.#link.tell({ type: 'open', session, header: { ...this.session.header }, earlier })
    for (const event of essential(events.slice(this.storedEvents))) this.#link.tell({ type: 'event', session, event })
    return true
  }

  onWorkerDeath(): void {
    this.#reported = undefined
  }

  onEvent(given: HostEvent): void {
    if (given.type === 'turn/end') this.#isInTurn = false
    if (given.type.endsWith('/summary')) this.#hasNews = true
    const event = this.open(given.seq) && essenceOfEvent(given, callId => !!this.#reported?.delete(callId))
    if (!event) return
    const notice = { type: 'event', session: this.#id, event } as const
    if (UNHURRIED.has(given.type)) this.#link.tellLater(notice)
    else this.#link.tell(notice)
    if (given.type === 'turn/start') this.#link.tell({ type: 'turn-nears', session: this.#id })
  }

  beforeModel(messages: unknown[]): Promise<string[]> | undefined {
    // An empty first batch ends the turn, and a hint would make the model answer it.
    if (this.#isInTurn ? !this.#hasNews : messages.length === 0) return undefined
    const [session, isFirst] = [this.#id, !this.#isInTurn]
    this.#isInTurn = true
    this.#hasNews = false
    return this.#ask(isFirst ? { type: 'turn-starts', session, messages } : { type: 'before-model', session })
  }

  beforeTool(exec: Execution): Promise<string[]> | undefined {
    if (!mayChange(exec.name)) return undefined
    return this.#ask({ type: 'before-tool', session: this.#id, exec: callOf(exec) })
  }

  /** The worker reads the step while the host logs it, so the wait before the model's next request is short. */
  afterTool(exec: Execution, result: unknown): void {
    if (!this.open()) return
    this.#reported?.add(exec.callId)
    const isNews = mayEarnHint(exec.name, result)
    this.#hasNews ||= isNews
    const ended = { session: this.#id, exec: callOf(exec), result: essenceOfResult(result) }
    this.#link.tell({ type: 'tool-ended', ...ended, mayEarnHint: isNews && !this.#isBehind })
  }

  release(): void {
    if (this.open()) this.#link.tell({ type: 'release', session: this.#id })
  }

  async #ask(question: TurnQuestion): Promise<string[]> {
    if (!this.open() || this.#isBehind) return []
    const { id, reply } = this.#link.ask(question)
    const inTime = await within(this.#deadlineMs, reply)
    const hints = inTime?.is === 'answer' ? (inTime.value as string[]) : []
    if (!inTime && question.type === 'before-tool') this.#link.tell({ ...question, type: 'unwatch' })
    else if (!inTime || hints.length > 0)
      this.#link.tell({ type: 'receipt', session: this.#id, question: id, isInTime: !!inTime })
    if (!inTime) {
      this.#isBehind = true
      void reply.then(() => {
        this.#isBehind = false
      })
    }
    return hints
  }
}

function eventsOf(session: HostSession): readonly unknown[] {
  return session.snapshotEvents?.() ?? session.events ?? []
}

function callOf({ callId, name, arguments: args }: Execution): object {
  return { callId, name, arguments: args }
}
