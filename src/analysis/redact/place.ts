import { looksMadeUp } from './values.ts'

/** A spot in a text that holds a secret. */
export interface Place {
  /** Plain words in lower case. Text with none of them is passed over, which spares most of the work. */
  cues: string[]
  /** A second test, where the cue is common and the pattern slow. */
  sign?: RegExp
  /** Its groups are what comes before the secret, and the secret. */
  pattern: RegExp
  /** Where the place alone does not tell. */
  isSecret?: (value: string) => boolean
}

export const STRING = String.raw`"[^"\n]{1,128}"|'[^'\n]{1,128}'`

export const anyCase = true
export const madeUp = { isSecret: looksMadeUp }

export function place(
  cues: string,
  before: string,
  secret: string,
  more: Partial<Place> & { anyCase?: true } = {},
): Place {
  return { cues: cues.split('|'), pattern: new RegExp(`(${before})(${secret})`, more.anyCase ? 'gi' : 'g'), ...more }
}
