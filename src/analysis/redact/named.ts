/** A value next to a word for password, key or token. */
import { FORMS, type Tie } from './forms.ts'
import { hide, isPlaceholder, QUOTED } from './marker.ts'
import { type Name, nameAt, nameEndsIn } from './names.ts'
import { isAbout, isLiteral, isPlainSecret, isSecretsName, looksMadeUp, looksRandom, standsOut } from './values.ts'

const BARE = String.raw`(?![=>])(?:(?![;&][\w ]{1,24}=|</|\]\]>)[^\s"'\x60\\\u2018-\u201d\u3000-\ud7af\uff00-\uffef])+`
const VALUE = new RegExp(String.raw`${QUOTED}|\x60[^\s\x60]+\x60|[“「‘][^\n”」’]+[”」’]|${BARE}`, 'y')
const IN_QUOTES = /^\\?["'`“「‘](.*?)(?:\\?["'`”」’])?$/
/** A value is judged by its start, which keeps the work linear. */
const JUDGED_CHARS = 200

interface Value {
  /** Without its quotes. */
  text: string
  quote: string
  /** What lies between the name and the value, and what follows the value. */
  link: string
  rest: string
}

export function redactNamed(text: string): string {
  let result = ''
  let copied = 0
  for (const [from, to] of nameEndsIn(text)) {
    const start = from < copied ? undefined : secretAfter(text, from, to)
    if (start === undefined) continue
    const secret = valueAt(text, start)
    result += text.slice(copied, start) + hide(secret)
    copied = start + secret.length
  }
  return result + text.slice(copied)
}

/** Where the secret starts that follows the word between `from` and `to`, if one does. */
function secretAfter(text: string, from: number, to: number): number | undefined {
  let name: Name | undefined
  for (const form of FORMS) {
    form.link.lastIndex = to
    const link = form.link.exec(text)?.[0]
    if (link === undefined) continue
    const value = readValue(text.slice(to + link.length, to + link.length + JUDGED_CHARS), link)
    if (!value || (form.isQuoted && !value.quote)) continue
    name ??= nameAt(text, from, to)
    if (!name) return undefined
    if ((form.lead?.test(name.lead) ?? true) && isSecret(form.tie, name, value)) return to + link.length
  }
  return undefined
}

function readValue(source: string, link: string): Value | undefined {
  const typed = valueAt(source, 0)
  const inner = IN_QUOTES.exec(typed)?.[1]
  // In `input("Password: ")` the quote closes a string and opens none.
  if (isPlaceholder(inner ?? typed) || /^(?:[\s),;]|\+[a-z])/.test(inner ?? '')) return undefined
  const quote = inner === undefined ? '' : typed.charAt(0)
  return { text: inner ?? typed, quote, link, rest: source.slice(typed.length, typed.length + 16) }
}

function valueAt(text: string, start: number): string {
  VALUE.lastIndex = start
  const value = VALUE.exec(text)?.[0] ?? ''
  return /^[\\"'`“「‘]/.test(value) ? value : value.replace(/(?<![,;)}:.?*])[,;)}:.?*]+$/, '')
}

function isSecret(tie: Tie, name: Name, value: Value): boolean {
  const { text, quote, link, rest } = value
  // In a list of fields, or in a map of variables.
  if (isSecretsName(text) && (quote ? link.includes(',') : /^[,}]/.test(rest))) return false
  if (/^pwd$/i.test(name.text) && /^(?:[/~]|[A-Z]:)/.test(text)) return false
  if (tie === 'far') return standsOut(text, name.isPassword && name.isSure)
  if (tie === 'assigned' && name.isSure) return isAssignedSecret(name, value)
  const mayBeMadeUp = name.isSure || (name.isPassword && (tie !== 'near' || !/^pass$/i.test(name.text)))
  if (!mayBeMadeUp) return looksRandom(text) || isTokenLike(tie, name, value)
  if (looksMadeUp(text)) return true
  if (tie !== 'stated' || !name.isPassword || !name.isSure) return false
  const endsClause = /^(?:$|[\r\n<\]，。；]|[.,;](?:\s|$)| and (?:the|my) (?:user|login))/.test(rest)
  const isPhrase = /["“「]/.test(quote) && !isAbout(name.text, text)
  return isPhrase || ((endsClause || quote === "'") && isPlainSecret(text))
}

/** A lexer's token or a map's key is a word or a name, and seldom mixes letters and digits. A variable may. */
function isTokenLike(tie: Tie, name: Name, { text, quote, link }: Value): boolean {
  const isToken = /token$/i.test(name.text) || (/^key$/i.test(name.text) && /\bis\b|[是为]/.test(link))
  const isCode = !quote && /[=:] $/.test(link) && /token|key/i.test(text)
  if (isToken && !isCode && /^[A-Za-z][A-Za-z\d]{5,}$/.test(text) && looksMadeUp(text)) return true
  return tie !== 'near' && standsOut(text, isToken)
}

function isAssignedSecret(name: Name, { text, quote, link, rest }: Value): boolean {
  if (quote === '`') return !text.includes('${') && (looksMadeUp(text) || isPlainSecret(text))
  // In `a ? "secret" : "other"` the colon parts two values.
  if (quote) return !isAbout(name.text, text) && !(/\? ?["']$/.test(name.lead) && link.includes(' :'))
  const standsAlone = link === '=' ? !/^[,)]/.test(rest) : /^(?:$|[\r\n"'<}，。；]|\\n| #| &&)/.test(rest)
  return isLiteral(name.text, link, text, standsAlone)
}
