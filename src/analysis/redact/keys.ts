import { longWordsIn } from './long-words.ts'
import { REDACTED } from './marker.ts'

const ARMOUR = '[A-Z\\d ]{0,24}PRIVATE KEY(?: BLOCK)?-{5}'
const BEGIN = new RegExp(`BEGIN ${ARMOUR}`)
const END = new RegExp(`-{5}END ${ARMOUR}`)
/** A key whose line breaks became spaces, or were dropped. */
const AFTER_BEGIN = new RegExp(`(${BEGIN.source} ?)[A-Za-z\\d+/=]{16}[A-Za-z\\d+/= ]*`, 'g')
const BEFORE_END = new RegExp(`(?<![A-Za-z\\d+/=\\\\])[A-Za-z\\d/][A-Za-z\\d+/=]{3,}(?= ?${END.source})`, 'g')

const SPACED_BODY = /(?<![A-Za-z\d+/])(?:[A-Za-z\d+/]{1,63} )?(?:[A-Za-z\d+/]{64,76} )+[A-Za-z\d+/=]*/g

const BASE64_RUN = /[A-Za-z\d+/=]{40,}/g
/** Most long words are paths, which have few. */
const MANY_CAPITALS = /^(?:[^A-Z]*[A-Z]){6}/

const LINE_BREAK = /(\r?\n|(?:\\{1,4}r)?\\{1,4}n)/
/** Base64 alone on a line, but for a file name, a line number, a diff prefix or quotes. */
const BODY_LINE =
  /^((?:[^\s:]{1,200}[:-]\d{1,7}[:-]|[ \t]{0,16}\d{1,7}(?:[\t:|→]|\\t| \|?))?[ \t<>+#"'`-]{0,40})([A-Za-z\d/=][A-Za-z\d+/=]*)((?:[ "'`,;\\…][ "'`,;+\\)}]{0,8}|\.{3})?)$/
const WORD = /^(?:[A-Z]?[a-z]{1,15}|[A-Z]{1,8}|\d+)$/
const LONG_RUN = /(?<![A-Za-z\d/]|\bsha\d{1,3}-\+?|\bh1:\+?|[A-Za-z\d/]\+{1,4})[A-Za-z\d/][A-Za-z\d+/]{39,}={0,2}/g

/** Random bytes in base64 mix the cases and spell few words, unlike a path, a name, an alphabet or a hex hash. */
function isEncoded(run: string): boolean {
  if (run.includes('abcdefgh')) return false
  const share = (pattern: RegExp): number => 1 - run.replace(pattern, '').length / run.length
  return share(/[A-Z]/g) > 0.15 && share(/[a-z]/g) > 0.08 && share(/[a-z]{3,}/g) < 0.5
}

function hideEncoded(run: string): string {
  return isEncoded(run) ? REDACTED : run
}

/** Private keys, whole or in part. The lines stay lines, so that a diff keeps its shape. */
export function redactKeys(text: string): string {
  const holdsEncoded = (word: string): boolean =>
    word.length >= 40 && MANY_CAPITALS.test(word) && !!word.match(BASE64_RUN)?.some(isEncoded)
  if (!text.includes('PRIVATE KEY') && !longWordsIn(text).some(holdsEncoded)) return text
  // Beside a key's armour, any line of base64 may be its short last one.
  const isArmoured = BEGIN.test(text) || END.test(text)
  const hideBody = (line: string, prefix: string, body: string, suffix: string): string =>
    isEncoded(body) || (isArmoured && !WORD.test(body)) ? prefix + REDACTED + suffix : line
  const parts = text.replace(AFTER_BEGIN, `$1${REDACTED}`).replace(SPACED_BODY, hideEncoded).split(LINE_BREAK)
  return parts
    .map(part => part.replace(BODY_LINE, hideBody).replace(LONG_RUN, hideEncoded).replace(BEFORE_END, REDACTED))
    .join('')
}
