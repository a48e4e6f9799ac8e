import { type Frame, placeOf } from '../exception.ts'
import { cannotLaunch, closingOutOf, compiled, failure, linted } from '../findings.ts'
import type { Lines } from '../lines.ts'
import { failed, fileUnformatted, lacks, ranNothing, testFailed } from '../readers.ts'
import { type Finding, type Groups, type Row, row } from '../row.ts'

function panic([message, text]: Groups, lines: Lines, at: number): Finding | undefined {
  const start = lines.near(at, 6, /^goroutine \d+ /)
  if (!start) return undefined
  const frames: Frame[] = []
  for (let line = start.line + 2; /\.(?:go|s):\d/.test(lines.text(line)); line += 2) {
    const call = lines.text(line - 1)
    const symbol = call.slice(0, call.lastIndexOf('(')).split('.').at(-1)
    if (!/^(?:created by )?(?:runtime|testing|panic)\b/.test(call))
      frames.push({ file: lines.text(line).split(/:\d/)[0] ?? '', symbol })
  }
  const error = { category: 'panic', message, text: text.split(' [recovered')[0] ?? text, ...placeOf(frames) }
  return { says: 'crashed', error, through: start.line + 2 * frames.length }
}

const LOGGED = /^(\S+\.go):\d+:(?: (.*))?$/
const TEST_EDGE = /^(?:--- |=== |FAIL\b|PASS$|ok\s)/
const COMPLAINS = /fail|error|should|must|want|expect|got\b|missing|\b(?:not|no|nil)\b/i

/** What a test logged follows its `--- FAIL` line, or with `-v` the last line that named it. */
function logOf(id: string, lines: Lines, at: number): number[] {
  const from = (start: number): number[] => {
    const end = lines.near(start, 200, TEST_EDGE)?.line ?? Math.min(lines.count, start + 200)
    return Array.from({ length: end - start }, (_, i) => start + i).filter(line => LOGGED.test(lines.text(line)))
  }
  const below = from(at)
  for (let line = at - 1; below.length === 0 && line >= Math.max(0, at - 200); line--) {
    const text = lines.text(line)
    const own = text.startsWith('=== ') && text.endsWith(` ${id}`) ? from(line) : []
    if (own.length > 0) return own
  }
  return below
}

/** A test logs its progress as it logs its failure, so only a line that complains is taken for the cause. */
function testFailure([, id]: Groups, lines: Lines, at: number): Finding {
  const logged = logOf(id, lines, at).map(line => {
    const [message = '', file = '', text] = LOGGED.exec(lines.text(line)) ?? []
    return { message, files: [file], text: text ?? testifyError(lines, line) }
  })
  const said = logged.findLast(({ text }) => COMPLAINS.test(text) && !/^[^:]{0,60}output:/.test(text))
  const last = logged.at(-1)
  const error = said ?? (last && { ...last, text: '' })
  return failure(id, error && { ...error, category: 'test-failure', symbol: id.split('/')[0] })
}

/** testify prints a table under an empty line of the log. */
function testifyError(lines: Lines, at: number): string {
  const said = lines.near(at, 8, /^Error:\s+(.*)$/, TEST_EDGE)
  return said?.[1] === 'Received unexpected error:'
    ? `error: ${lines.text(said.line + 1)}`
    : `assert: ${said?.[1]} failed`
}

export const GO: Row[] = [
  row('go', [
    [/^--- FAIL: (\S+)/, testFailure],
    // As gotestsum heads it, with its package.
    [/^=== FAIL: \S+ (\S+) \(/, testFailure],
    [/^(?:\? +\t\S+\t\[no test files\]|ok +\t.*\[no tests to run\])$/, ranNothing],
    [/^ok\s+\S+\s+(?:[\d.]+s|\(cached\))/, () => ({ says: 'tests-passed' })],
    [/^FAIL\s+(\S+)\s+\[\w+ failed\]/, testFailed],
    [/^FAIL\s+[^\s[]+\s+[\d.]+s/, failed],
    [
      /^DONE (\d{1,9}) tests?(?:, (\d{1,9}) skipped)?(?:, (\d{1,9}) failures?)?(?:, (\d{1,9}) errors?)? in /,
      ([, run, skipped, bad, errors]) => closingOutOf(run, Number(bad) + Number(errors), Number(skipped)),
    ],
    [/^FAIL$/, (_, lines, at) => (/^(?:--- |FAIL\s|ok\s|\? )/.test(lines.text(at - 1)) ? failed() : undefined)],
    [/^(?:panic|fatal error): (.*)$/, panic],
    [
      /^(?:vet: )?(\S+\.go):(\d+):\d+: (.*?)(?: \(((?:SA|ST|S|U|QF)\d{4})\))?$/,
      ([message, file, line, text, check]) => (check ? linted : compiled)({ rule: check, message, text, file, line }),
    ],
    [
      /^go: ((?:go\.mod file not found|cannot find main module|updates to go\.mod needed|inconsistent vendoring).*)$/,
      lacks('module'),
    ],
    [/^(?:package \S+: )?(build constraints exclude all Go files) in .*$/, lacks('module')],
    [
      /^(?:stat (\S+): directory not found|no Go files in (\S+))$/,
      ([line, gone, empty]) => cannotLaunch('no-such-file', line, gone || empty, 'go'),
    ],
  ]),
  row('gofmt', [[/^diff (?:-u )?\S+\.go\.orig (\S+\.go)$/, fileUnformatted]]),
]
