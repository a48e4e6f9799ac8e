import { exceptionIn, placeOf, scriptFrame, scriptStack } from '../exception.ts'
import { closing, failure } from '../findings.ts'
import type { Lines } from '../lines.ts'
import { failed, ranNothing, tallied } from '../readers.ts'
import { type Finding, type Groups, type RawError, type Row, row } from '../row.ts'

export function untimed(name: string): string {
  return name.replace(/ (?:[[(][\d.]{1,12} ?m?s[\])]|[\d.]{1,12}m?s)$/, '')
}

function thrown(message: string): RawError {
  const exception = /^\w*(?:Error|Exception)\b/.test(message) ? exceptionIn(message) : undefined
  return exception ?? { category: message.startsWith('expect(') ? 'AssertionError' : 'Error', message, text: message }
}

/** A failure's heading, then its message, then its stack. */
export function report(id: string, lines: Lines, at: number, heading: RegExp): Finding {
  const first = lines.near(at, 2, /^./)
  if (!first || heading.test(first.input) || /^Tests:? {2}/.test(first.input)) return failure(id)
  const error = { ...thrown(first.input), ...placeOf(scriptStack(lines, first.line, 80, heading) ?? []) }
  // node:test has only these words for a file that crashed, whose own error came earlier.
  const weight = first.input === "'test failed'" ? 'echo' : undefined
  return failure(id, { ...error, weight }, first.line)
}

/** The verbose reporter gives each test its file. The usual one lists a file's tests under it. */
function vitestMark([, name]: Groups, lines: Lines, at: number): Finding {
  if (/^\S+\.\w+ > /.test(name)) return failure(untimed(name))
  const file = lines.near(at, -200, /^❯ (\S.*?) +\(\d+ tests?/)?.[1]
  return failure(file && `${file} > ${untimed(name)}`)
}

/** pnpm hands a `--` on to the script, and Jest takes all that follows one for the names of files. */
function jestFoundNothing([line]: Groups, lines: Lines, at: number): Finding {
  const isMisread =
    lines.near(at, -4, /^[>$] .* -- '?--?[a-z]/) ?? lines.near(at, 10, /^Pattern: (?:.*\|)?--[a-z].* 0 matches$/)
  const text = 'an option after `--` is taken for a file pattern'
  if (!isMisread) return ranNothing()
  return { says: 'failed', error: { category: 'usage', message: `${line}: ${text}`, text, nature: 'launch' } }
}

const JEST_FAILED_FILE = /^FAIL (?:\S+ )?(\S+\.[cm]?[jt]sx?)\b/

function jestReport([, title]: Groups, lines: Lines, at: number): Finding | undefined {
  if (/^(?:Console$|(?:Validation|Deprecation) Warning)/.test(title)) return undefined
  // A pipe may have left only the headings.
  if (lines.text(at + 1) || at + 2 >= lines.count) return title.includes(' › ') ? failure(title) : undefined
  const { failedTest, ...finding } = report(title, lines, at, /^(?:● |(?:PASS|FAIL) |Test Suites:)/)
  if (!finding.error || !lines.indented(at + 2)) return undefined
  if (title.startsWith('Validation Error')) return finding
  const id = title.startsWith('Test suite failed to run') ? lines.near(at, -3, JEST_FAILED_FILE)?.[1] : title
  return { ...finding, ...(id && { failedTest: id }) }
}

function tapFailure([, name]: Groups, lines: Lines, at: number): Finding {
  if (/# (?:TODO|SKIP)/i.test(name)) return {}
  const field = (pattern: RegExp) => lines.near(at, 80, pattern, /^(?:\.\.\.$|(?:not )?ok \d)/)
  const said = field(/^error: (?:\|-|['"`]?(.*?)['"`]?)$/)
  if (field(/^failureType: 'subtestsFailed'/)) return { says: 'failed' }
  if (!said) return failure(name)
  const text = said[1] ?? lines.text(said.line + 1)
  const category = field(/^name: '(\w+)'/)?.[1] ?? 'Error'
  const stack = field(/^stack: \|-/)?.line ?? lines.count
  const frames = Array.from({ length: 10 }, (_, depth) => scriptFrame(lines.text(stack + 1 + depth)) ?? []).flat()
  const error = { category, message: `${category}: ${text}`, text, ...placeOf(frames) }
  return failure(name, text === 'test failed' ? { ...error, weight: 'echo' } : error)
}

/** The file heads all that Bun prints for it. */
function bunUnloaded(_: Groups, lines: Lines, at: number): Finding {
  const file = lines.near(at, -40, /^(\S+\.[cm]?[jt]sx?):$/, /^# Unhandled/)?.[1]
  return failure(file)
}

/** Counts that stand on lines of their own, around the count of failures. */
function countNear(lines: Lines, at: number, pattern: RegExp): number {
  return Number((lines.near(at, -4, pattern) ?? lines.near(at, 4, pattern))?.[1] ?? 0)
}

export const JS_RUNNERS: Row[] = [
  row('vitest', [
    [
      /^FAIL {2}(\S.*)$/,
      ([, id], lines, at) =>
        / > | \[ /.test(id) ? report(id.split(' [ ')[0] ?? id, lines, at, /^(?:FAIL |⎯)/) : failed(),
    ],
    [/^× (\S+ > .*)$/, vitestMark],
    [/^Tests {2}(\d+ [a-z].*|no tests)$/, tallied],
    [/^(?:Test Files {2}\d+ failed|Errors {2}\d+ errors?$|⎯+ (?:Failed (?:Tests|Suites)|Startup Error))/, failed],
    [/^No test files found/, ranNothing],
  ]),
  row('jest', [
    [/^● (\S.*)$/, jestReport],
    [/^Tests: +(\d+ [a-z].*)$/, tallied],
    // A pipe may have left only the files.
    [
      JEST_FAILED_FILE,
      ([, file], lines, at) =>
        /^(?:FAIL |PASS |Test Suites: |Tests: )/.test(lines.text(at + 1)) ? failure(file) : undefined,
    ],
    [/^(?:Test Suites: \d+ failed|FAIL \S+\.[cm]?[jt]sx?\b|Jest: .*coverage threshold)/, failed],
    [/^No tests found/, jestFoundNothing],
  ]),
  row('bun', [
    [/^\(fail\) (.+)$/, ([, id]) => failure(untimed(id))],
    [
      /^(\d{1,9}) fail$/,
      ([, count], lines, at) => {
        const skipped = countNear(lines, at, /^(\d{1,9}) skip$/) + countNear(lines, at, /^(\d{1,9}) todo$/)
        if (/^\d+ errors?$/.test(lines.text(at + 1)) && count === '0') return failed()
        if (count === '0' && !lines.near(at, -4, /^\d+ pass$/)) return { says: 'tests-passed' }
        return closing(countNear(lines, at, /^(\d{1,9}) pass$/), Number(count), skipped)
      },
    ],
    [/^# Unhandled error between tests/, bunUnloaded],
    [
      /^(?:The following filters did not match any test files|error: (?:0 test files matching|regex .* matched 0 tests))/,
      ranNothing,
    ],
  ]),
  row('node:test', [
    [/^[⚠✖] .* # TODO/, (_, __, at) => ({ through: at + 1 })],
    [/^not ok \d+ (?:- )?(.+)$/, tapFailure],
    [
      /^✖ (\S.*) \([\d.]{1,20}ms\)$/,
      ([, name], lines, at) =>
        lines.text(at - 1).startsWith('test at ') ? report(name, lines, at, /^(?:✖ |test at )/) : failure(name),
    ],
    [
      /^[#ℹ] fail +(\d{1,9})$/,
      ([, count], lines, at) => {
        const of = (name: string): number => countNear(lines, at, new RegExp(`^[#ℹ] ${name} +(\\d{1,9})$`))
        const bad = Number(count) + of('cancelled')
        if (bad === 0 && !/^[#ℹ] pass /.test(lines.text(at - 1))) return { says: 'tests-passed' }
        return closing(of('pass'), bad, of('skipped') + of('todo'))
      },
    ],
  ]),
]
