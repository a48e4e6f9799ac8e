import { exceptionIn } from '../exception.ts'
import { closing, closingOutOf, compiled, failure, linted, type Remark } from '../findings.ts'
import type { Lines } from '../lines.ts'
import { masked } from '../mask.ts'
import { failed, gaveUp, lacks, launch, passed, ranNothing, testFailed } from '../readers.ts'
import { cuedRow, type Finding, type Groups, type Row, row } from '../row.ts'
import { namesCause } from '../stock.ts'

const FRAME = /^at (?:\S*\/)?([\w.$<>]+)\((\w+\.\w+):\d+\)/
const LIBRARY_CLASS =
  /^(?:javax?|jdk|sun|kotlin|junit|org\.(?:junit|opentest4j|apache|gradle|springframework|assertj))\./

function exception([, message]: Groups, lines: Lines, start: number): Finding | undefined {
  const thrown = exceptionIn(message)
  const first = lines.near(start, 3, /^at \S+\(/)
  if (!thrown || !first) return undefined
  const own: RegExpExecArray[] = []
  let at = first.line
  for (; lines.text(at).startsWith('at '); at++) {
    const frame = FRAME.exec(lines.text(at))
    if (frame && !LIBRARY_CLASS.test(frame[1] ?? '')) own.push(frame)
  }
  const place = { files: own.map(frame => frame[2] ?? ''), symbol: own[0]?.[1]?.split('.').at(-1) }
  const isWrapping = lines.near(at - 1, 2, /^Caused by: /, /^(?!\.{3} \d)/)
  return { says: 'crashed', error: { ...thrown, ...place, ...(isWrapping && { weight: 'link' }) }, through: at - 1 }
}

/** A build tool's last word may hold the cause. Other tools' own errors, printed above, tell more. */
function reasonGiven(message: string): Finding {
  if (!namesCause('', masked(message, false))) return gaveUp([message])
  return { says: 'failed', error: { category: 'error', message, text: message, weight: 'echo' } }
}

/** Gradle nests the causes, each behind a `>`. */
function wentWrong(_: Groups, lines: Lines, at: number): Finding | undefined {
  let cause = at + 1
  while (cause < at + 12 && lines.text(cause + 1).startsWith('> ')) cause++
  return cause > at + 1 ? reasonGiven(lines.text(cause).slice('> '.length)) : undefined
}

/** javac names the symbol that it cannot find on a later line. */
function javaRemark(remark: Remark, lines: Lines, at: number): Finding {
  const { text } = remark
  // `-Xlint` and Error Prone put the rule in brackets, and Maven's Checkstyle after its group.
  const [, bracketed, grouped, said = ''] = /^(?:\[([\w-]+)\]|\(\w+\) (\w+):) (.*)$/.exec(text) ?? []
  const rule = bracketed ?? grouped
  if (rule) return linted({ ...remark, rule, text: said })
  const name = text === 'cannot find symbol' ? lines.near(at, 3, /^(?:\[ERROR\] +)?symbol: +(.*)$/)?.[1] : undefined
  return compiled({ ...remark, text: name ? `${text} ${name}` : text })
}

export const JAVA: Row[] = [
  row('checkstyle', [
    [
      /^\[(ERROR|WARN)\] (\S+\.java):(\d+)(?::\d+)?: (.*) \[(\w+)\]$/,
      ([message, level, file, line, text, rule]) => linted({ level, rule, message, text, file, line }),
    ],
  ]),
  row('maven', [
    [
      /^\[(ERROR|WARNING)\] (.+?):\[(\d+)(?:,\d+)?\] (.*)$/,
      ([message, level, file, line, text], lines, at) => javaRemark({ level, message, text, file, line }, lines, at),
    ],
    [
      /^(?:\[\w+\] )?Tests run: (\d{1,9}), Failures: (\d{1,9}), Errors: (\d{1,9}), Skipped: (\d{1,9})$/,
      ([, run, failures, errors, skipped]) => closingOutOf(run, Number(failures) + Number(errors), Number(skipped)),
    ],
    [/^(?:\[ERROR\] )?(\S+) .*<<< (?:FAILURE|ERROR)!$/, ([, id]) => (id === 'Tests' ? failed() : failure(id))],
    // The summary, which is all that `tail` leaves, names a test without its package.
    [
      /^\[ERROR\] {3}([A-Z][\w$]*\.\w+)(?::\d+|->| »)/,
      ([, id], lines, at) => failure(lines.near(at, -400, /<<< (?:FAILURE|ERROR)!$/) ? undefined : id),
    ],
    [/^\[INFO\] BUILD SUCCESS$/, passed],
    [/^\[INFO\] (?:No tests to run|Tests are skipped)\.$/, ranNothing],
    [/^\[ERROR\] (?:Unknown lifecycle phase "|No plugin found for prefix ')([^"']+)/, launch('usage')],
    [
      /^\[ERROR\] (.*(?:Could not resolve dependencies|could not be resolved|there is no POM in this directory).*)$/,
      lacks('dependency'),
    ],
    [
      /^\[ERROR\] Failed to execute goal \S+ \([^)]*\) on project \S+ (.*)$/,
      ([, reason]) => reasonGiven(reason.replace(/ -> \[Help \d\]$/, '')),
    ],
    [/^\[(?:INFO\] BUILD FAILURE|ERROR\] Failed to execute goal|ERROR\] (?:-> )?\[Help \d\]).*$/, gaveUp],
    [/^\[ERROR\](?: (?:To see the full stack|Re-run Maven|For more information|COMPILATION ERROR)|$)/, () => ({})],
  ]),
  row('gradle', [
    [/^BUILD SUCCESSFUL\b/, passed],
    [/^\* What went wrong:$/, wentWrong],
    [/^(?:BUILD FAILED\b|FAILURE: Build failed|> Task \S+ FAILED$|Execution failed for task).*$/, gaveUp],
    [
      /^([\w.$]+ > .+) FAILED$/,
      ([, id], lines, at) => {
        const [message, category, file = ''] = /^(?:\w+\.)+(\w+) at (\S+):\d+$/.exec(lines.text(at + 1)) ?? []
        return failure(id, message && category ? { category, message, text: '', files: [file] } : undefined)
      },
    ],
    [
      /^(\d{1,9}) tests? completed, (\d{1,9}) failed(?:, (\d{1,9}) skipped)?$/,
      ([, run, bad, skipped]) => closingOutOf(run, Number(bad), Number(skipped)),
    ],
    [/^Task '([^']+)' not found in /, launch('missing-script')],
    [
      /^([ew]): (?:file:\/\/)?(\S+\.kts?):(\d+):\d+ (.*)$/,
      ([message, mark, file, line, text]) =>
        compiled({ level: mark === 'e' ? 'error' : 'warning', message, text, file, line }),
    ],
  ]),
  cuedRow('sbt', / \*\*\* FAILED \*\*\*|Tests: succeeded /, [
    [/^(?:\[info\] +)?- (.+) \*\*\* FAILED \*\*\*/, testFailed],
    [
      /^(?:\[info\] )?Tests: succeeded (\d{1,9}), failed (\d{1,9}), canceled \d+, ignored (\d{1,9})/,
      ([, good, bad, skipped]) => closing(Number(good), Number(bad), Number(skipped)),
    ],
  ]),
  row('java', [
    [
      /^(.+?\.java):(\d+): (error|warning|错误|警告): (.*)$/,
      ([message, file, line, level, text], lines, at) => javaRemark({ level, message, text, file, line }, lines, at),
    ],
    [/^(?:Exception in thread "[^"]*" |Caused by: )?((?:[a-z]\w*\.)+[A-Z][\w$]*(?::.*)?)$/, exception],
  ]),
]
