import { looksMadeUp } from './values.ts'

/** A spot in a text that holds a secret: the patterns of what comes before it, and of the secret. */
export interface Place {
  /** Plain words in lower case, parted by `|`. Text with none of them is passed over, which spares most of the work. */
  cue: string
  /** A second test, where the cue is common and the pattern slow. */
  sign?: RegExp
  before: string
  secret: string
  anyCase?: boolean
  /** Where the place alone does not tell. */
  isSecret?: (value: string) => boolean
}

export const STRING = String.raw`"[^"\n]{1,128}"|'[^'\n]{1,128}'`

export const anyCase = true
export const madeUp = { isSecret: looksMadeUp }

export function place(cue: string, before: string, secret: string, more: Partial<Place> = {}): Place {
  return { cue, before, secret, ...more }
}
