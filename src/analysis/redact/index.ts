import { redactAssignments } from './assignments.ts'
import { redactKeys } from './keys.ts'
import { REDACTED } from './marker.ts'
import { redactTokens } from './tokens.ts'

export { isSecretFile } from './files.ts'
export { REDACTED }

/** The text without its secrets. Redact first and cut afterwards: half a secret is harder to tell. */
export function redact(text: string): string {
  return redactAssignments(redactTokens(redactKeys(text)))
}

/** What secretlint adds to the rules above is provider tokens, and each is one long word. The bound keeps it linear. */
const LONG_WORD = /[\w.+/=:@-]{20,4096}/g

/** A copy of a JSON value with every string redacted, by tmem's rules and then by secretlint's. Keys stay as they are. */
export async function redactDeep<T>(value: T): Promise<T> {
  const words = new Set<string>()
  const redacted = mapStrings(value, text => {
    const clean = redact(text)
    for (const [word] of clean.matchAll(LONG_WORD)) words.add(word)
    return clean
  })
  if (words.size === 0) return redacted
  const { secretsIn } = await import('./secretlint.ts')
  const secrets = await secretsIn(words)
  if (secrets.size === 0) return redacted
  const cleanWord = (word: string): string =>
    (secrets.get(word) ?? []).reduce((rest, secret) => rest.replaceAll(secret, REDACTED), word)
  return mapStrings(redacted, text => text.replace(LONG_WORD, cleanWord))
}

function mapStrings<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T
  if (Array.isArray(value)) return value.map(item => mapStrings(item, change)) as T
  if (value === null || typeof value !== 'object') return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)])) as T
}
