/** A fault that the user can act on: what went wrong and, where there is one, the next step. */
export class TmemError extends Error {
  override name = 'TmemError'

  constructor(problem: string, nextStep?: string, options?: ErrorOptions) {
    super(nextStep ? `${problem}. ${nextStep}.` : `${problem}.`, options)
  }
}

/** Any thrown value as one line. */
export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error)
  return message.trim().split('\n', 1)[0] ?? ''
}
