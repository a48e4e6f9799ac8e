import { exceptionIn } from './exception.ts'
import type { Lines } from './lines.ts'
import type { Draft } from './row.ts'

const TROUBLE = /error|exception|fail|fatal|panic|cannot|can't|could ?n[o']t|unable|not found|no such|denied|refused/i
const HARMLESS =
  /\b(?:0|no|without|expected) (?:error|fail)|\b(?:errors?|fail(?:ed|ures)?)[:=] ?0\b|^(?:warn|hint|note|info|debug|✓|✔|\(pass\)|ok\b|\/\/|#|\*|at |\d+ ?[|│])|\bok$/i

/** From the likeliest wording of an error to the least likely. */
const WORDINGS = [
  /^(?:[\w$]+\.)*(?:[A-Z]\w*)?(?:Error|Exception)(?::| \[|$)/,
  /^(?:\S+ ){0,3}\[?(?:error|fatal|panic)(?:\]|:|!)|^(?:error|fatal) /i,
  /(?:^|\s)(?:error|failed|failure|fatal|cannot|can't|could ?n[o']t|unable to|not found|no such|denied|refused)(?:[\s:.!]|$)/i,
]

/** The last line of the likeliest wording, among those that no row has read. */
export function likeliestError(lines: Lines, read: Set<number>, exceptionsOnly: boolean): Draft | undefined {
  let best: { message: string; rank: number } | undefined
  for (let at = lines.count - 1; at >= 0 && best?.rank !== 0; at--) {
    const message = lines.text(at)
    if (!TROUBLE.test(message) || read.has(at) || HARMLESS.test(message)) continue
    const rank = WORDINGS.findIndex(wording => wording.test(message))
    if (rank >= 0 && rank < (best?.rank ?? (exceptionsOnly ? 1 : WORDINGS.length))) best = { message, rank }
  }
  if (!best) return undefined
  const { message, rank } = best
  const files = message
    .split(/[\s'"`(),]+/)
    .flatMap(word => /^((?:[A-Za-z]:)?[\w./\\@-]+\.[A-Za-z]\w{0,5}):\d/.exec(word)?.[1] ?? [])
  const text = message.replace(/^\[?(?:error|fatal)\]?:? /i, '')
  return { category: 'error', message, text, ...(rank === 0 && exceptionIn(message)), files }
}
