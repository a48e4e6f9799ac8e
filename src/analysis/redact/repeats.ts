/** A secret that is named once is often repeated bare, as an argument or in the agent's answer. */
import { REDACTED } from './marker.ts'
import { looksMadeUp, looksRandom } from './values.ts'

/** A record's own ids look like this, and must stay whole. */
const ID = /^[\da-f]{16}$|^[\da-f]{8}-[\da-f-]{27}$/

/** Whether a secret is unlike any word, so that it may go wherever it stands. `postgres` and `us-east-1` are not. */
export function isTellingSecret(value: string): boolean {
  return !ID.test(value) && (looksRandom(value) || (/^[\w!@#$%^&*+]{6,}$/.test(value) && looksMadeUp(value)))
}

/** The telling secrets that redaction took out of a text. */
export function secretsTakenFrom(text: string, redacted: string): string[] {
  if (text === redacted) return []
  const [first = '', ...kept] = redacted.split(REDACTED)
  let at = first.length
  const taken = kept.map(part => {
    const end = part ? text.indexOf(part, at + 1) : text.length
    const secret = text.slice(at, end)
    at = end + part.length
    return secret
  })
  return taken.filter(isTellingSecret)
}
