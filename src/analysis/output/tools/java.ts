import { exceptionIn } from '../exception.ts'
import type { Lines } from '../lines.ts'
import {
  cannotLaunch,
  closing,
  type Draft,
  diagnostic,
  type Finding,
  failed,
  type Groups,
  gaveUp,
  passed,
  type Row,
  ranNothing,
} from '../row.ts'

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
  return { says: 'crashed', error: { ...thrown, ...place }, through: at - 1 }
}

/** javac names the symbol that it cannot find on a later line. */
function compileError(message: string, file: string, text: string, lines: Lines, at: number): Draft {
  const name = text === 'cannot find symbol' ? lines.near(at, 3, /^(?:\[ERROR\] +)?symbol: +(.*)$/)?.[1] : undefined
  return { category: 'compile', message, text: name ? `${text} ${name}` : text, files: [file] }
}

export const JAVA: Row[] = [
  {
    tool: 'maven',
    rules: [
      [
        /^\[(ERROR|WARNING)\] (.+?):\[\d+,\d+\] (.*)$/,
        ([message, level, file, text], lines, at) => diagnostic(level, compileError(message, file, text, lines, at)),
      ],
      [
        /^(?:\[\w+\] )?Tests run: (\d{1,9}), Failures: (\d{1,9}), Errors: (\d{1,9}), Skipped: (\d{1,9})$/,
        ([, run, failures, errors, skipped]) => {
          const bad = Number(failures) + Number(errors)
          return closing(Math.max(0, Number(run) - bad - Number(skipped)), bad, Number(skipped))
        },
      ],
      [
        /^(?:\[ERROR\] )?(\S+) .*<<< (?:FAILURE|ERROR)!$/,
        ([, id]) => (id === 'Tests' ? failed() : { says: 'failed', failedTest: id }),
      ],
      [/^\[INFO\] BUILD SUCCESS$/, passed],
      [/^\[INFO\] (?:No tests to run|Tests are skipped)\.$/, ranNothing],
      [
        /^\[ERROR\] (?:Unknown lifecycle phase "|No plugin found for prefix ')([^"']+)/,
        ([line, word]) => cannotLaunch('usage', line, word),
      ],
      [
        /^\[ERROR\] (.*(?:Could not resolve dependencies|could not be resolved|there is no POM in this directory).*)$/,
        ([message, text]) => ({
          says: 'failed',
          error: { category: 'dependency', message, text, nature: 'environment' },
        }),
      ],
      [/^\[(?:INFO\] BUILD FAILURE|ERROR\] Failed to execute goal|ERROR\] (?:-> )?\[Help \d\]).*$/, gaveUp],
      [/^\[ERROR\](?: (?:To see the full stack|Re-run Maven|For more information|COMPILATION ERROR)|$)/, () => ({})],
    ],
  },
  {
    tool: 'gradle',
    rules: [
      [/^BUILD SUCCESSFUL\b/, passed],
      [/^(?:BUILD FAILED\b|FAILURE: Build failed|> Task \S+ FAILED$|Execution failed for task).*$/, gaveUp],
      [/^([\w.$]+ > .+) PASSED$/, ([, id]) => ({ passedTest: id })],
      [
        /^([\w.$]+ > .+) FAILED$/,
        ([, id], lines, at) => {
          const [message, category, file = ''] = /^(?:\w+\.)+(\w+) at (\S+):\d+$/.exec(lines.text(at + 1)) ?? []
          return {
            says: 'failed',
            failedTest: id,
            ...(message && category && { error: { category, message, text: '', files: [file] } }),
          }
        },
      ],
      [
        /^(\d{1,9}) tests? completed, (\d{1,9}) failed(?:, (\d{1,9}) skipped)?$/,
        ([, run, bad, skipped]) =>
          closing(Math.max(0, Number(run) - Number(bad) - Number(skipped)), Number(bad), Number(skipped)),
      ],
      [/^Task '([^']+)' not found in /, ([line, task]) => cannotLaunch('missing-script', line, task)],
      [
        /^e: (?:file:\/\/)?(\S+\.kts?):\d+:\d+ (.*)$/,
        ([message, file, text]) => ({ says: 'failed', error: { category: 'compile', message, text, files: [file] } }),
      ],
    ],
  },
  {
    tool: 'java',
    rules: [
      [
        /^(.+?\.java):\d+: (error|warning): (.*)$/,
        ([message, file, level, text], lines, at) => diagnostic(level, compileError(message, file, text, lines, at)),
      ],
      [/^(?:Exception in thread "[^"]*" |Caused by: )?((?:[a-z]\w*\.)+[A-Z][\w$]*(?::.*)?)$/, exception],
    ],
  },
]
