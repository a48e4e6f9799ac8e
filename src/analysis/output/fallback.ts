import { exceptionIn } from './exception.ts'
import type { Lines } from './lines.ts'
import { masked } from './mask.ts'
import type { RawError } from './row.ts'
import { signatureOf } from './signature.ts'
import { isClosingLine, namesCause } from './stock.ts'
import type { ErrorSignature, OutputReading } from './types.ts'

const MOST_GUESSES = 5

/** "Error" and "fatal", and then "failed", "cannot" and "not found", as scripts say them in other languages. */
const LEVEL = 'error|fatal|panic|错误|錯誤|异常|エラー|오류|ошибка|fehler|erreur|erro|errore'
const FAILURE =
  '失败|失敗|无法|無法|找不到|未找到|不存在|缺少|拒绝|見つかりません|できません|실패|없습니다|не удалось|не найден|fehlgeschlagen|nicht gefunden|échec|échoué|introuvable|impossible de|no se (?:pudo|puede|encontr)|falhou|não foi possível'

const TROUBLE = new RegExp(
  `${LEVEL}|${FAILURE}|exception|fail|cannot|can't|could ?n[o']t|unable|not found|no such|denied|refused`,
  'i',
)
const HARMLESS =
  /\b(?:0|no|without|expected) (?:error|fail)|\b(?:errors?|fail(?:ed|ures)?)[:=] ?0\b|^(?:warn|hint|note|info|debug|✓|✔|\(pass\)|(?:--- )?pass(?:ed)?:? (?!\d)|ok\b|\/\/|#|\*|at |\d+ ?[|│])|\bok$|^\S+::.* passed\b|(?:\b0 ?个?|没有|无)(?:错误|失败)|(?:错误|失败)[:：]? ?0\b/i

/** A count of none, and a warning, wherever they stand in a line. */
const NO_ERROR = new RegExp(
  `(?:${LEVEL}|${FAILURE})\\S* ?[:=：] +0\\b|\\b0 +(?:${LEVEL}|${FAILURE})|\\bwarning(?: \\w+)? ?:|Warning: `,
  'i',
)

/** From the likeliest wording of an error to the least likely. */
const WORDINGS = [
  /^(?:[\w$]+\.)*(?:[A-Z]\w*)?(?:Error|Exception)(?::| \[|$)/,
  new RegExp(`^(?:\\S+ ){0,3}[[【]?(?:致命|严重)?(?:${LEVEL}) ?[\\]】:：!]|^(?:error|fatal) `, 'i'),
  new RegExp(
    `(?:^|\\s)(?:error|failed|failure|fatal|cannot|can't|could ?n[o']t|unable to|not found|no such|denied|refused)(?:[\\s:.!]|$)|${FAILURE}`,
    'i',
  ),
]

const REACH = { exceptions: 1, labelled: 2, any: 3 }

/** Among the lines that no row has read, those of the likeliest wording, the last first. */
export function likeliestErrors(lines: Lines, read: Set<number>, which: keyof typeof REACH): RawError[] {
  const ranked = WORDINGS.slice(0, REACH[which]).map(wording => ({ wording, found: [] as number[] }))
  for (let at = lines.count - 1; at >= 0; at--) {
    const message = lines.text(at)
    if (
      !TROUBLE.test(message) ||
      read.has(at) ||
      HARMLESS.test(message) ||
      NO_ERROR.test(message) ||
      isClosingLine(message)
    )
      continue
    const found = ranked.find(({ wording }) => wording.test(message))?.found
    if (found && found.length < MOST_GUESSES) found.push(at)
  }
  const rank = ranked.findIndex(({ found }) => found.length > 0)
  const guesses = ranked[rank]?.found.map(at => guessed(withCause(lines, at), rank === 0)) ?? []
  // The very last may only sum up the one before it.
  const isVague = ({ category, text }: RawError): number => Number(!namesCause(category, masked(text, true)))
  return guesses.sort((a, b) => isVague(a) - isVague(b))
}

/** Cargo, uv and pip say which step failed, and indent the reason below. A step can fail for many reasons. */
function withCause(lines: Lines, at: number): string {
  const from = lines.near(at, 4, /^(?:Caused by:|╰─[>▶])/, /^error/i)
  if (!from) return lines.text(at)
  let cause = ''
  for (let line = from.line; line < from.line + 200 && (line === from.line || lines.indented(line)); line++) {
    const text = lines.text(line).replace(/^(?:Caused by:|╰─.) ?/, '')
    if (text && !/^(?:note: |help: |hint: |\[end of output)/.test(text)) cause = text
  }
  return `${lines.text(at)}: ${cause}`
}

function guessed(message: string, isException: boolean): RawError {
  const files = message
    .split(/[\s'"`(),]+/)
    .flatMap(word => /^((?:[A-Za-z]:)?[\w./\\@-]+\.[A-Za-z]\w{0,5}):\d/.exec(word)?.[1] ?? [])
  const text = message.replace(/^\[?(?:error|fatal)\]?:? /i, '')
  return { category: 'error', message, text, ...(isException && exceptionIn(message)), files }
}

const SHORT_OUTPUT = 1500
const FIRST_LINES = 3
/** A host's remark, and what a runner or a tool says as it starts on its work. */
const PROGRESS =
  /^\(.*\)$|^(?:\[\S+\] )?[$>+] |\bv\d+\.\d+\.\d|^(?:\W{0,4}\p{Lu}\p{Ll}+ing\b(?<!Missing|Nothing|Pending)|\W?(?:INFO|DEBUG|WARN)|(?:npm )?[Ww]arn|正在|开始)|(?:\.{3}|…)$/u
const COMPLAINS = /n't|\b(?:not|must|missing|unknown|unrecognized|unsupported|invalid|illegal|error|denied)\b/i
/** A status line has these too, and "no" is a word of other languages. */
const MAY_COMPLAIN = /\b(?:no|needs?|requires?d?|bad|already|only)\b/i

/** A program that fails and says little says why, whatever its words. */
export function complaintIn(output: string, reading: OutputReading, exitedBadly: boolean): ErrorSignature | undefined {
  const isCheck = !!reading.tests || reading.failedTests.length > 0 || reading.diagnostics.length > 0
  if (output.length > SHORT_OUTPUT || isCheck) return undefined
  const own = output
    .split('\n')
    .map(line => line.trim())
    .filter(line => line && !PROGRESS.test(line) && !NO_ERROR.test(line) && !isClosingLine(line))
    .filter(line => !reading.errors.some(({ message }) => message === line))
  const complains = (line: string): boolean => COMPLAINS.test(line) || (exitedBadly && MAY_COMPLAIN.test(line))
  const complaints = own.slice(0, FIRST_LINES).filter(complains)
  // Where no line sounds like one, a heading cannot be told from the cause, and only all of it names the fault.
  return [...complaints, ...(exitedBadly ? [own.join(' ')] : [])]
    .map(line => signatureOf('unknown', { category: 'error', message: line, text: line }))
    .find(({ distinctive }) => distinctive)
}
