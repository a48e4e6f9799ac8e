import { messageOf } from '../base/errors.ts'

/** What one step of installing or removing did, in a line for the user. */
export interface Change {
  changed: boolean
  ok: boolean
  text: string
}

export function change(changed: boolean, text: string): Change {
  return { changed, ok: true, text }
}

/** Turns a step's failure into its result, so that the other steps still run. */
export function attempt(failure: string, step: () => Promise<Change>): Promise<Change> {
  return step().catch(error => ({ changed: false, ok: false, text: `${failure}: ${messageOf(error)}` }))
}
