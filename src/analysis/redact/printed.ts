/** The secrets that a call shows. All output is searched, so the slow rules see only the lines that may hold one. */
import { once } from '../../base/once.ts'
import { printable } from '../../base/text.ts'
import { redact } from './index.ts'
import { nameEndsIn } from './names.ts'
import { isTellingSecret, isWordOfItsOwn, secretsTakenFrom } from './repeats.ts'
import { redactTables } from './tables.ts'
import { looksRandom, standsOut } from './values.ts'

/** After a name: a sign and a literal, or soon a word with a digit in it. */
const VALUE_FOLLOWS =
  /[\\"' ]{0,16}[:=>：][ \\"'>]{0,16}(?:[a-z_./-]{0,40}[\d!@#$%^*+]|[a-z-]{6,64}(?:\\?["']|\r?$))|[^\d\n]{0,60}(?:\n\W{0,40}value[^\d\n]{0,40})?(?:[a-z]\d|\d[a-z]|>\n)/imy
const UNNAMED = /@(?<=:[^\s/:]{4,128}@)|Bearer \w/y
const ENDS_HEADING = /(?<=[|,] {0,40}password) {0,40}(?:[|,]|$)/imy
const AROUND_CHARS = 300

/** A call that may print a secret alone on a line. */
const ASKS =
  /(?:pass(?:word|wd|phrase)|_pass|_pwd?|secrets?|token|credentials?|[_-]key|apikey)(?:_(?:prod|dev|staging|base))?\b|^pass |openssl rand|pwgen/i
/** A call whose every value may be one: to a vault, or an `echo` of a secret's variable. */
const OPENS = new RegExp(
  [
    String.raw`\b(?:vault|bao|op|bw|secrets?) (?:kv |item |versions )?(?:get|read|show|view|access)\b`,
    String.raw`get[ _-]?(?:secret|parameter)|\b(?:doppler secrets|infisical|sops|ansible-vault|credentials:show)\b`,
    String.raw`\b(?:echo|printf) [^\n;|&]{0,200}\$\{?\w{0,40}(?:PASS|PASSWORD|SECRET|TOKEN|KEY)\b`,
  ].join('|'),
  'i',
)
const LONE_WORD = /^(?: *\d+[:\t] ?)?["']?(\S+?)["']?\r?$/gm
const LONGEST_ANSWER = 8000
const HASH = /^(?:[\da-f]{7,12}|[\da-f]{40})$/

/** What a text shows under a secret's name, in an address or as a bearer token. */
export function secretsNamedIn(output: string): string[] {
  // Colours may part a name from its value.
  const text = output.includes('\x1b') ? printable(output) : output
  const names = nameEndsIn(text)
  const places = names.flatMap(([, end]) => (isAt(VALUE_FOLLOWS, text, end) ? end : []))
  for (const mark of ['@', 'Bearer '])
    for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1))
      if (isAt(UNNAMED, text, at)) places.push(at)
  const passages = new Set(places.map(at => linesAround(text, at)))
  const secrets = [...passages].flatMap(passage => secretsTakenFrom(passage, redact(passage)))
  if (names.some(([, end]) => isAt(ENDS_HEADING, text, end)))
    secrets.push(...secretsTakenFrom(text, redactTables(text)))
  // In `USER=shop PASSWORD=shop`, the word is the project's own.
  const redacted = once(() => redact(text.slice(0, LONGEST_ANSWER)).toLowerCase())
  const isOnlySecret = (word: string): boolean => !redacted().includes(word.toLowerCase())
  return [...new Set(secrets)].filter(secret => isTellingSecret(secret) || isOnlySecret(secret))
}

function isAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at
  return pattern.test(text)
}

/** Its line and the next, since a value may stand under its name. */
function linesAround(text: string, at: number): string {
  const before = text.slice(Math.max(0, at - AROUND_CHARS), at)
  const after = text.slice(at, at + AROUND_CHARS).split('\n', 2)
  return before.slice(before.lastIndexOf('\n') + 1) + after.join('\n')
}

/** What a call printed when it was asked for a secret, as by `printenv DB_PASSWORD` or a vault. */
export function secretsAskedFor(call: string, output: string): string[] {
  if (output.length > LONGEST_ANSWER) return []
  const opens = OPENS.test(call)
  if (!opens && !ASKS.test(call)) return []
  const text = printable(output).trim()
  const lone = Array.from(text.matchAll(LONE_WORD), ([, word = '']) => word)
  const isWholeAnswer = (word: string): boolean =>
    isTellingSecret(word) || (!call.includes('\n') && isWordOfItsOwn(word))
  // Among many lines, a lone word is more often a name in a list.
  const isAnswer = (word: string): boolean =>
    lone.length > 3 ? isOpaque(word) : isValue(word) || (word === text && isWholeAnswer(word))
  return [...lone.filter(isAnswer), ...(opens ? [...valuesIn(text), ...inBase64(text)] : [])].filter(
    secret => !call.includes(secret) && !(HASH.test(secret) && /\b(?:git|gh) /.test(call)),
  )
}

/** Kubernetes prints secrets so. Each comes in both spellings. */
function inBase64(text: string): string[] {
  return (text.match(/[A-Za-z\d+/]{8,}={0,2}/g) ?? []).flatMap(word => {
    const plain = Buffer.from(word, 'base64').toString('latin1').trim()
    return /^[!-~]+$/.test(plain) && (isTellingSecret(plain) || isWordOfItsOwn(plain)) ? [word, plain] : []
  })
}

/** The words that can only be values, for a text in which any value may be a secret. */
export function valuesIn(text: string): string[] {
  const words = text.match(/[\w!@#$%^&*+/.~-]{6,}(?:={1,2}(?!\w))?/g) ?? []
  return words.map(word => word.replace(/^\*+|(?<![.*])[.*]+$/g, '')).filter(isValue)
}

function isValue(word: string): boolean {
  return isOpaque(word) || (!/[./]/.test(word) && /\d/.test(word) && (looksRandom(word) || standsOut(word, true)))
}

/** Like a password or a key, and unlike a name, a path, an id or a commit. */
export function isOpaque(word: string): boolean {
  const isMixed = (part: string): boolean =>
    /\d/.test(part) && !/^0[xo]|@\d{1,2}$/.test(part) && !HASH.test(part) && standsOut(part, true)
  return /^(?:[\da-f]{20,39}|[\da-f]{41,63})$/.test(word) || (!word.includes('.') && word.split(/[-/]/).some(isMixed))
}
