import { redactKeys } from './keys.ts'
import { longWordsIn } from './long-words.ts'
import { REDACTED } from './marker.ts'
import { redactNamed } from './named.ts'
import { redactPlaces } from './places.ts'
import { secretsTakenFrom } from './repeats.ts'
import { redactTables } from './tables.ts'
import { redactTokens } from './tokens.ts'

export { isSecretFile } from './files.ts'
export { REDACTED }

/** Ids, states and short names, which most of a record's fields are. */
const PLAIN = /^[a-z\d]{0,19}$/

/** A task is learned again at each turn's end, and commands and paths recur from task to task. */
const RECENT = { texts: 1000, chars: 20_000 }
const recent = new Map<string, string>()

/** The text without its secrets. Redact first and cut afterwards: half a secret is harder to tell. */
export function redact(text: string): string {
  if (PLAIN.test(text)) return text
  let clean = recent.get(text)
  if (clean !== undefined) return clean
  clean = redactTables(redactNamed(redactPlaces(redactTokens(redactKeys(text)))))
  if (recent.size >= RECENT.texts) recent.clear()
  if (text.length <= RECENT.chars) recent.set(text, clean)
  return clean
}

/** What secretlint adds to the rules above is provider tokens, and each is one long word. The bound keeps it linear. */
const LONG_WORD = /[\w.+/=:@-]{20,4096}/g
/** Paths, names and ids are no tokens, and most lessons hold nothing else, which spares loading secretlint. */
const ID = /^[\da-f]+$|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/
const LOOKS_RANDOM = /\d[a-z]{1,16}\d|\d[a-z]{0,8}[A-Z]|[A-Z][a-z]{0,2}\d|[a-z][A-Z]{2}|[A-Z\d]{16}/

/**
 * A copy of a JSON value with every string redacted, by tmem's rules and then by secretlint's. Keys stay as they are.
 * A secret that one string gives away goes from all of them. `known` maps more texts to what takes their place.
 */
export async function redactDeep<T>(value: T, known: ReadonlyMap<string, string> = new Map()): Promise<T> {
  const cleaned = new Map<string, string>()
  const once = mapStrings(replaced(value, [...known]), text => {
    const clean = cleaned.get(text) ?? redact(text)
    cleaned.set(text, clean)
    return clean
  })
  const found = new Set(cleaned.entries().flatMap(([text, clean]) => secretsTakenFrom(text, clean)))
  const redacted = replaced(
    once,
    Array.from(found, secret => [secret, REDACTED]),
  )
  const words = new Set(
    cleaned
      .values()
      .flatMap(longWordsIn)
      .filter(word => LOOKS_RANDOM.test(word.replace(ID, '')))
      .flatMap(word => word.match(LONG_WORD) ?? []),
  )
  if (words.size === 0) return redacted
  const { secretsIn } = await import('./secretlint.ts')
  const secrets = await secretsIn(words)
  if (secrets.size === 0) return redacted
  const cleanWord = (word: string): string =>
    (secrets.get(word) ?? []).reduce((rest, secret) => rest.replaceAll(secret, REDACTED), word)
  return mapStrings(redacted, text => text.replace(LONG_WORD, cleanWord))
}

/** Only whole words are replaced, so that a short secret spoils no id or longer name. */
function replaced<T>(value: T, pairs: [string, string][]): T {
  if (pairs.length === 0) return value
  const isInWord = (text: string, at: number): boolean => /^[a-z\d]{2}$/i.test(text.slice(Math.max(0, at - 1), at + 1))
  const replace = (text: string, [from, to]: [string, string]): string =>
    text.replaceAll(from, (_, at) => (isInWord(text, at) || isInWord(text, at + from.length) ? from : to))
  return mapStrings(value, text => pairs.reduce(replace, text))
}

function mapStrings<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T
  if (Array.isArray(value)) return value.map(item => mapStrings(item, change)) as T
  if (value === null || typeof value !== 'object') return value
  const copy = { ...value }
  for (const key in copy) copy[key] = mapStrings(copy[key], change)
  return copy
}
