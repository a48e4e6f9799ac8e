/** A secret that is named once is often repeated bare, as an argument or in the agent's answer. */
import { mapStrings } from '../../base/strings.ts'
import { isErrorWord } from '../values/vocabulary.ts'
import { REDACTED } from './marker.ts'
import { isPlainSecret, looksMadeUp, looksRandom } from './values.ts'

const DEFAULTS = /pass|secret|token|postgres|mariadb|mongo|rabbit|elastic|example|changeme|admin/i

/** Whether a secret is unlike any word, so that it may go wherever it stands. `postgres` and `us-east-1` are not. */
export function isTellingSecret(value: string): boolean {
  return looksRandom(value) || (value.length >= 6 && looksMadeUp(value) && !/^[a-z]+(?:-[a-z]+)*-\d$/.test(value))
}

/** A plain word that is neither a tool's nor a well-known default, such as `marmalade`. */
export function isWordOfItsOwn(value: string): boolean {
  return value.length >= 6 && isPlainSecret(value) && !DEFAULTS.test(value) && !isErrorWord(value)
}

/** The secrets that redaction took out of a text, and that can be told where they are repeated. */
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
  return taken.filter(secret => isTellingSecret(secret) || isWordOfItsOwn(secret))
}

/** A copy of a JSON value without these secrets, also as an address would spell them. Its own ids stay whole. */
export function withoutSecrets<T>(value: T, secrets: Iterable<string>): T {
  const spellings = new Set([...secrets].flatMap(secret => [secret, encodeURIComponent(secret.toWellFormed())]))
  if (spellings.size === 0) return value
  const longestFirst = [...spellings].sort((a, b) => b.length - a.length)
  const pattern = new RegExp(longestFirst.map(patternOf).join('|'), 'g')
  return mapStrings(value, (text, key) => (/^id$|Id$/.test(key) ? text : text.replace(pattern, REDACTED)))
}

/** A plain word must spoil no path or name, and a short value no id. Any other goes even from `-pvalue`. */
function patternOf(secret: string): string {
  const literal = secret.replace(/[^\w\s]/g, '\\$&')
  if (/^[a-z_-]+$/i.test(secret)) return String.raw`(?<![\w./-])${literal}(?![\w/-]|\.\w)`
  return secret.length < 8 ? String.raw`(?<![A-Za-z\d])${literal}(?![A-Za-z\d])` : literal
}
