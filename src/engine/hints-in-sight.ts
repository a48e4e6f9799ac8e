import type { Config } from './config.ts'
import type { HintKind } from '../memories/repairs/followed.ts'
import type { Compaction, GivenHint } from '../sessions/types.ts'
import { type Hint, TAGS } from '../memories/wording.ts'

interface Told {
  text: string
  topics: string[]
  /** Known once the host has logged the message. */
  messageId?: string
}

/** The hints that the model can still see, and the room that they leave. */
export class HintsInSight {
  readonly #config: Config
  #told: Told[] = []

  constructor(config: Config) {
    this.#config = config
  }

  /** No room at all for a kind that is turned off. The room of one hint is kept back for a repair. */
  roomFor(kind: HintKind): number {
    const { hints, budgets } = this.#config
    const used = this.#told.reduce((sum, { text }) => sum + text.length, 0)
    const left = budgets.total - used - (kind === 'repair' || !hints.repair ? 0 : budgets.hint)
    return hints[kind] ? Math.max(0, Math.min(left, kind === 'facts' ? budgets.facts : budgets.hint)) : 0
  }

  has(topic: string): boolean {
    return this.#told.some(({ topics }) => topics.includes(topic))
  }

  add({ text, topics }: Hint): void {
    this.#told.push({ text, topics })
  }

  /** Lets a topic be told again, as when a repair worked and its failure comes back. */
  reopen(topic: string): void {
    for (const told of this.#told) told.topics = told.topics.filter(other => other !== topic)
  }

  /** A hint as the host logged it, which may have been in an earlier process. */
  noteLogged({ id, text }: GivenHint): void {
    const told = this.#told.find(told => told.text === text && !told.messageId)
    if (told) told.messageId = id
    else this.#told.push({ text, messageId: id, topics: text.startsWith(`<${TAGS.facts}>`) ? ['facts'] : [] })
  }

  noteCompaction({ hintIds }: Compaction): void {
    this.#told = this.#told.filter(({ messageId }) => messageId && !hintIds.includes(messageId))
  }
}
