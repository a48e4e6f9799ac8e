import { type Frame, placeOf } from '../exception.ts'
import type { Lines } from '../lines.ts'
import { type Finding, failed, type Groups, type Row, ranNothing, unformatted } from '../row.ts'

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

/** A test's message follows its `--- FAIL` line, or with `-v` precedes it. */
function testFailure([, id]: Groups, lines: Lines, at: number): Finding {
  const logged = /^(\S+\.go):\d+: (.*)$/
  const said = lines.near(at, 1, logged) ?? lines.near(at, -10, logged, /^(?:---|===) /)
  if (!said) return { says: 'failed', failedTest: id }
  const [message, file = '', text = ''] = said
  const error = { category: 'test-failure', message, text, files: [file], symbol: id.split('/')[0] }
  return { says: 'failed', failedTest: id, error, through: said.line }
}

export const GO: Row[] = [
  {
    tool: 'go',
    rules: [
      [/^--- FAIL: (\S+)/, testFailure],
      [/^--- PASS: (\S+)/, ([, id]) => ({ passedTest: id })],
      [/^(?:\? +\t\S+\t\[no test files\]|ok +\t.*\[no tests to run\])$/, ranNothing],
      [/^ok\s+\S+\s+(?:[\d.]+s|\(cached\))/, () => ({ says: 'tests-passed' })],
      [/^FAIL\s+\S+\s+(?:[\d.]+s|\[\w+ failed\])/, failed],
      [/^FAIL$/, (_, lines, at) => (/^(?:--- |FAIL\s|ok\s|\? )/.test(lines.text(at - 1)) ? failed() : undefined)],
      [/^(?:panic|fatal error): (.*)$/, panic],
      [
        /^(?:vet: )?(\S+\.go):\d+:\d+: (.*)$/,
        ([message, file, text]) => ({ says: 'failed', error: { category: 'compile', message, text, files: [file] } }),
      ],
      [
        /^go: ((?:go\.mod file not found|cannot find main module|updates to go\.mod needed|inconsistent vendoring).*)$/,
        ([message, text]) => ({ says: 'failed', error: { category: 'module', message, text, nature: 'environment' } }),
      ],
    ],
  },
  {
    tool: 'gofmt',
    rules: [[/^diff (?:-u )?\S+\.go\.orig (\S+\.go)$/, ([message, file]) => unformatted(message, file)]],
  },
]
