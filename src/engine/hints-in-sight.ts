import { HINT_TYPES } from '../memories/index.ts'
import type { Hint, HintType } from '../memories/kind.ts'
import type { Compaction, GivenHint } from '../sessions/types.ts'
import type { Config } from './config.ts'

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
  roomFor({ name, budget = 'hint', hasReservedRoom }: HintType): number {
    const { hints, budgets } = this.#config
    const used = this.#told.reduce((sum, { text }) => sum + text.length, 0)
    const isKeptBack = !hasReservedRoom && HINT_TYPES.some(type => type.hasReservedRoom && hints[type.name])
    const left = budgets.total - used - (isKeptBack ? budgets.hint : 0)
    return hints[name] ? Math.max(0, Math.min(left, budgets[budget])) : 0
  }

  has(topic: string): boolean {
    return this.#told.some(({ topics }) => topics.includes(topic))
  }

  add({ text, topics }: Hint): void {
    this.#told.push({ text, topics })
  }

  remove({ text }: Hint): void {
    this.#told = this.#told.filter(told => told.text !== text || told.messageId)
  }

  /** A hint as the host logged it, which may have been in an earlier process. */
  noteLogged({ id, text }: GivenHint): void {
    const told = this.#told.find(told => told.text === text && !told.messageId)
    const type = HINT_TYPES.find(({ tag }) => text.startsWith(`<${tag}>`))
    if (told) told.messageId = id
    else this.#told.push({ text, messageId: id, topics: type?.topicsOf?.(text) ?? [] })
  }

  noteCompaction({ hintIds }: Compaction): void {
    this.#told = this.#told.filter(({ messageId }) => messageId && !hintIds.includes(messageId))
  }
}
