import { english, type Phrase } from './phrases.ts'

/** A fault that the user can act on: what went wrong and, where there is one, the next step. */
export class TmemError extends Error {
  override name = 'TmemError'
  /** For a fault that the tab may show. A phrase is whole, with its next step. */
  readonly phrase: Phrase | undefined

  constructor(problem: string | Phrase, nextStep?: string, options?: ErrorOptions) {
    const isText = typeof problem === 'string'
    super(!isText ? english(problem) : nextStep ? `${problem}. ${nextStep}.` : `${problem}.`, options)
    this.phrase = isText ? undefined : problem
  }
}

/** Any thrown value as one line. */
export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error)
  return message.trim().split('\n', 1)[0] ?? ''
}
