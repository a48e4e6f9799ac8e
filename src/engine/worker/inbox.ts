import type { Hint } from '../../memories/kind.ts'
import type { LiveSession } from './live-session.ts'
import type { SessionNotice, TurnAnswer, TurnQuestion } from './protocol.ts'

/** Handles one session's messages in their order. No fault of the session gets past it. */
export class Inbox {
  readonly live: LiveSession
  /** The end of the work on its messages so far. */
  queue: Promise<unknown> = Promise.resolve()
  /** By question: the hints of which the host has yet to say whether they came in time. */
  readonly #unsettled = new Map<number, Hint[]>()

  constructor(live: LiveSession) {
    this.live = live
  }

  hear(notice: SessionNotice): Promise<unknown> {
    return this.#inOrder(() => this.#handle(notice))
  }

  /** After a fault the session does no more I/O in this turn, so a hanging Git costs one wait. */
  async answer(question: TurnQuestion & { id: number }): Promise<TurnAnswer> {
    const given = await this.#inOrder(async () => {
      const hints = (await this.#handle(question)) ?? []
      if (hints.length > 0) this.#unsettled.set(question.id, hints)
      return hints
    })
    return { hints: given?.map(hint => hint.text) ?? [], waitsForPaths: this.live.waitsForPaths }
  }

  #inOrder<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    const result = this.queue.then(work).catch(error => this.live.onFault(error, true))
    this.queue = result
    return result
  }

  async #handle(message: SessionNotice | TurnQuestion): Promise<Hint[] | undefined> {
    const { live } = this
    if (message.type === 'turn-starts') return live.startTurn(message.messages)
    if (message.type === 'before-model') return live.beforeModel(message.hasNews, message.notices)
    if (message.type === 'open') await live.catchUp(message.header, message.earlier)
    else if (message.type === 'event') await live.onEvent(message.event)
    else if (message.type === 'turn-nears') await live.lookAhead()
    else if (message.type === 'before-tool') await live.beforeTool(message.exec)
    else if (message.type === 'tool-ended') await live.onToolEnd(message.exec, message.result, message.mayEarnHint)
    else if (message.type === 'unwatch') live.unwatch(message.exec)
    else if (message.type === 'receipt') this.#settle(message.question, message.isInTime)
    else {
      for (const question of this.#unsettled.keys()) this.#settle(question, false)
      await live.release()
    }
  }

  #settle(question: number, isInTime: boolean): void {
    const hints = this.#unsettled.get(question)
    this.#unsettled.delete(question)
    if (hints) this.live.settle(hints, isInTime)
  }
}
