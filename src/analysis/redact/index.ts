import { mapStrings } from '../../base/strings.ts'
import { redactKeys } from './keys.ts'
import { longWordsIn } from './long-words.ts'
import { REDACTED } from './marker.ts'
import { redactNamed } from './named.ts'
import { NAME_CUES } from './names.ts'
import { PLACE_CUES, redactPlaces } from './places.ts'
import { secretsTakenFrom, withoutSecrets } from './repeats.ts'
import { redactTables } from './tables.ts'
import { redactTokens, TOKEN_CUES } from './tokens.ts'
import { WordFinder } from './word-finder.ts'

export { isSecretFile } from './files.ts'
export { REDACTED }

/** Ids, states and short names, which most of a record's fields are. */
const PLAIN = /^[a-z\d]{0,19}$/

const CUES = new WordFinder([...TOKEN_CUES, ...PLACE_CUES, ...NAME_CUES].filter(cue => cue !== '@'))

/** The text without its secrets. Redact first and cut afterwards: half a secret is harder to tell. */
export function redact(text: string): string {
  if (PLAIN.test(text)) return text
  let clean = redactKeys(text)
  const cues = new Set(CUES.in(text).map(({ word }) => word))
  if (text.includes('@')) cues.add('@')
  if (cues.size === 0) return clean
  if (TOKEN_CUES.some(cue => cues.has(cue))) clean = redactTokens(clean)
  clean = redactPlaces(clean, cues)
  return NAME_CUES.some(cue => cues.has(cue)) ? redactTables(redactNamed(clean)) : clean
}

/** What secretlint adds to the rules above is provider tokens, and each is one long word. The bound keeps it linear. */
const LONG_WORD = /[\w.+/=:@-]{20,4096}/g
/** Paths, names and ids are no tokens, and most lessons hold nothing else, which spares loading secretlint. */
const ID = /^[\da-f]+$|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/
const LOOKS_RANDOM = /\d[a-z]{1,16}\d|\d[a-z]{0,8}[A-Z]|[A-Z][a-z]{0,2}\d|[a-z][A-Z]{2}|[A-Z\d]{16}/
const mayBeToken = (word: string): boolean =>
  (word.replace(ID, '').match(/[A-Za-z\d]{10,}/g) ?? []).some(run => LOOKS_RANDOM.test(run))

/**
 * A copy of a JSON value with every string redacted, by tmem's rules and then by secretlint's. Keys stay as they are.
 * A secret that one string gives away goes from all of them, as do those in `known`, to which it is added.
 */
export async function redactDeep<T>(value: T, known = new Set<string>()): Promise<T> {
  const cleaned = new Map<string, string>()
  const once = mapStrings(withoutSecrets(value, known), text => {
    const clean = cleaned.get(text) ?? redact(text)
    cleaned.set(text, clean)
    return clean
  })
  const found = [...cleaned].flatMap(([text, clean]) => secretsTakenFrom(text, clean))
  const suspects = [...new Set(cleaned.values().flatMap(longWordsIn))]
    .filter(mayBeToken)
    .flatMap(word => word.match(LONG_WORD) ?? [])
  if (suspects.length > 0) found.push(...(await (await import('./secretlint.ts')).secretsIn(suspects)))
  for (const secret of found) known.add(secret)
  return withoutSecrets(once, found)
}
