import type { TurnAnswer, TurnQuestion } from '../engine/worker/protocol.ts'
import { essenceOfEvent, essenceOfResult, mayChange, mayEarnHint, mayLook } from '../sessions/dsh/essence.ts'
import { isJobNotice } from '../sessions/message.ts'
import type { Execution, HostEvent, HostSession } from './host.ts'
import { type Link, type Reply, within } from './link.ts'

/** A hook or the turn's end soon follows each of these. */
const UNHURRIED = new Set(['assistant/message', 'tool/call', 'tool/result'])

interface Asked {
  question: TurnQuestion
  id: number
  reply: Promise<Reply>
}

/**
 * One session on the host's thread: it knows what to pass on, and when a turn has anything to wait for. The host writes
 * its log to disk before each call and each request. A question is asked before that, and waited for after it.
 */
export class SessionRelay {
  readonly session: HostSession
  /** How many of the session's first events need no learning: an earlier process's, or stored since. */
  #storedEvents: number
  /** The events since, for a worker that takes another's place. */
  #unstored: HostEvent[] = []
  readonly #link: Link
  readonly #deadlineMs: number
  readonly #id: string
  /** The calls whose results the present worker has had from a hook. None until it knows the session. */
  #reported: Set<string> | undefined
  #isInTurn = false
  /** Whether anything has happened that may earn a hint before the model's next step. */
  #hasNews = false
  /** Whether the worker waits for a read of certain files, and whether there was any read since it was last asked. */
  #waitsForPaths = false
  #hasLooked = false
  /** While an answer is overdue, the turn waits for no other. */
  #isBehind = false
  /** For the model's next request. */
  readonly #forModel: Asked[] = []
  /** For calls that have not begun, by their ids. */
  readonly #forCalls = new Map<string, Asked | undefined>()

  /** `upTo` is the event at hand, which the session's own list of events already holds. */
  constructor(session: HostSession, link: Link, deadlineMs: number, upTo?: number) {
    this.session = session
    this.#storedEvents = upTo ?? session.seq ?? historyOf(session)?.length ?? 0
    this.#link = link
    this.#deadlineMs = deadlineMs
    this.#id = session.header.id
  }

  /** Makes sure that the worker knows the session, and all its events so far. */
  open(): boolean {
    if (!this.#link.connect()) return false
    if (this.#reported) return true
    this.#reported = new Set()
    const [session, count] = [this.#id, this.#storedEvents]
    const history = count > 0 ? historyOf(this.session) : []
    const earlier = history ? essenceOfAll(history.slice(0, count)) : count
    this.#link.tell({ type: 'open', session, header: { ...this.session.header }, earlier })
    for (const event of essenceOfAll(this.#unstored)) this.#link.tell({ type: 'event', session, event })
    return true
  }

  onStored(seq: number): void {
    this.#storedEvents = Math.max(this.#storedEvents, seq + 1)
    this.#unstored = this.#unstored.filter(event => (event.seq ?? 0) > seq)
  }

  onWorkerDeath(): void {
    this.#reported = undefined
  }

  onEvent(given: HostEvent): void {
    if (given.type === 'turn/end') this.#endTurn()
    if (given.type === 'step/end' && this.#isInTurn) this.#askAboutNews()
    if (given.type.endsWith('/summary')) this.#hasNews = true
    this.open()
    const event = essenceOfEvent(given, callId => !!this.#reported?.delete(callId))
    if (!event) return
    this.#unstored.push(given)
    const notice = { type: 'event', session: this.#id, event } as const
    if (UNHURRIED.has(given.type)) this.#link.tellLater(notice)
    else this.#link.tell(notice)
    if (given.type === 'turn/start') this.#link.tell({ type: 'turn-nears', session: this.#id })
  }

  beforeModel(messages: unknown[]): Promise<string[]> | undefined {
    if (this.#isInTurn) this.#askAboutNews(messages.filter(isJobNotice))
    // An empty first batch ends the turn, and a hint would make the model answer it.
    else if (messages.length > 0) {
      this.#isInTurn = true
      this.#askForModel({ type: 'turn-starts', session: this.#id, messages })
    }
    if (this.#forModel.length === 0) return undefined
    return Promise.all(this.#forModel.splice(0).map(asked => this.#waitFor(asked))).then(hints => hints.flat())
  }

  onToolNearing(exec: Execution): void {
    if (mayChange(exec.name))
      this.#forCalls.set(exec.callId, this.#ask({ type: 'before-tool', session: this.#id, exec: callOf(exec) }))
  }

  beforeTool({ callId }: Execution): Promise<string[]> | undefined {
    const asked = this.#forCalls.get(callId)
    this.#forCalls.delete(callId)
    return asked && this.#waitFor(asked)
  }

  /** The worker reads the step while the host logs it, so the wait before the model's next request is short. */
  afterTool(exec: Execution, result: unknown): void {
    if (!this.open()) return
    this.#reported?.add(exec.callId)
    const isNews = mayEarnHint(exec.name, result)
    this.#hasNews ||= isNews
    this.#hasLooked ||= mayLook(exec.name)
    const ended = { session: this.#id, exec: callOf(exec), result: essenceOfResult(result) }
    this.#link.tell({ type: 'tool-ended', ...ended, mayEarnHint: isNews && !this.#isBehind })
  }

  release(): void {
    if (this.open()) this.#link.tell({ type: 'release', session: this.#id })
  }

  #endTurn(): void {
    this.#isInTurn = false
    this.#forCalls.clear()
    for (const { id } of this.#forModel.splice(0))
      this.#link.tell({ type: 'receipt', session: this.#id, question: id, isInTime: false })
  }

  #askAboutNews(notices: unknown[] = []): void {
    this.#hasNews ||= notices.length > 0
    if (this.#hasNews || (this.#hasLooked && this.#waitsForPaths))
      this.#askForModel({ type: 'before-model', session: this.#id, hasNews: this.#hasNews, notices })
  }

  #askForModel(question: TurnQuestion): void {
    this.#hasNews = this.#hasLooked = false
    const asked = this.#ask(question)
    if (asked) this.#forModel.push(asked)
  }

  #ask(question: TurnQuestion): Asked | undefined {
    return this.open() && !this.#isBehind ? { question, ...this.#link.ask(question) } : undefined
  }

  async #waitFor({ question, id, reply }: Asked): Promise<string[]> {
    const inTime = await within(this.#isBehind ? 0 : this.#deadlineMs, reply)
    const answer = inTime?.type === 'answer' ? (inTime.value as TurnAnswer) : undefined
    const hints = answer?.hints ?? []
    this.#waitsForPaths = answer?.waitsForPaths ?? true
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

function historyOf(session: HostSession): readonly unknown[] | undefined {
  return session.snapshotEvents?.() ?? session.events
}

function essenceOfAll(events: readonly unknown[]): unknown[] {
  return events.flatMap(event => essenceOfEvent(event) ?? [])
}

function callOf({ callId, name, arguments: args }: Execution): object {
  return { callId, name, arguments: args }
}
