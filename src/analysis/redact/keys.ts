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
const FILLER_LINE = /^[\s\d:|→+"',-]{0,24}(?:$|\[redacted\]|(?:Proc-Type|DEK-Info|Version|Comment):)/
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

/** Hides the body lines that follow (or precede) a line known to be a key's, up to the first that is none. */
function hideNeighbours(lines: string[], indexes: number[], opens: RegExp): void {
  let inside: 'armour' | 'body' | undefined
  for (const index of indexes) {
    const line = lines[index] ?? ''
    const [, prefix, body = '', suffix] = BODY_LINE.exec(line) ?? []
    const isWord = /^(?:[A-Z]?[a-z]{1,15}|[A-Z]{1,8}|\d+)$/.test(body)
    const isPart = inside === 'armour' ? !isWord : inside === 'body' && isEncoded(body)
    if (opens.test(line)) inside = 'armour'
    else if (body && isPart) lines[index] = `${prefix}${REDACTED}${suffix}`
    else if (body.length >= 40 && isEncoded(body)) inside = 'body'
    else if (!FILLER_LINE.test(line)) inside = undefined
  }
}

/** Private keys, whole or in part. The lines stay lines, so that a diff keeps its shape. */
export function redactKeys(text: string): string {
  const holdsEncoded = (word: string): boolean =>
    word.length >= 40 && MANY_CAPITALS.test(word) && !!word.match(BASE64_RUN)?.some(isEncoded)
  if (!text.includes('PRIVATE KEY') && !longWordsIn(text).some(holdsEncoded)) return text
  const parts = text.replace(AFTER_BEGIN, `$1${REDACTED}`).replace(SPACED_BODY, hideEncoded).split(LINE_BREAK)
  const lines = [...parts.keys()].filter(index => index % 2 === 0)
  const backwards = [...parts]
  hideNeighbours(parts, lines, BEGIN)
  hideNeighbours(backwards, lines.toReversed(), END)
  return parts
    .map((part, index) => (backwards[index]?.includes(REDACTED) ? (backwards[index] ?? part) : part))
    .map(part => part.replace(LONG_RUN, hideEncoded).replace(BEFORE_END, REDACTED))
    .join('')
}
