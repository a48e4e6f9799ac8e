import { type Frame, placeOf } from '../exception.ts'
import type { Lines } from '../lines.ts'
import {
  compiled,
  counted,
  type Finding,
  failed,
  type Groups,
  lacking,
  linted,
  type Row,
  ranNothing,
  unformatted,
} from '../row.ts'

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

/** Linters that gather many rules, and name the rule at the start of the message. */
const SUB_RULE = /^([A-Z]{1,3}\d{3,4}|[a-z][A-Za-z-]{2,40})(\(related information\))?: (.*)$/
const HAS_SUB_RULES =
  /^(?:gosec|gocritic|revive|staticcheck|stylecheck|gosimple|govet|testifylint|modernize|perfsprint)$/
const LINTER = /^(.*) \(([a-z][a-z\d_]{2,30})\)$/
const NEXT_FINDING = /^\S+\.go:\d|^\d+ issues/

function lintFinding([message, file, line, column, rest]: Groups, lines: Lines, at: number): Finding | undefined {
  // A message that quotes a string of several lines ends on a later one. Only then is a backtick left open.
  const isOpen = rest.split('`').length % 2 === 0
  const end = isOpen && !LINTER.test(rest) ? lines.near(at, 30, LINTER, NEXT_FINDING) : undefined
  const [, said = '', linter] = LINTER.exec(end ? `${rest}…${end.input.slice(end.input.indexOf('`'))}` : rest) ?? []
  if (!linter || (!column && !/^(?:dupl|lll|gofmt|gofumpt|goimports|gci|funlen|godox|nolintlint)$/.test(linter)))
    return undefined
  // The compiler ends some messages as a linter does: `x declared (type)`, `want (int)`.
  if (/^(?:cannot use|invalid operation|not enough|too many)/.test(said) && linter !== 'typecheck') return undefined
  const through = end?.line ?? at
  const [, subRule, isRelated, detail] = (HAS_SUB_RULES.test(linter) && SUB_RULE.exec(said)) || []
  if (isRelated) return { through }
  const source = NEXT_FINDING.test(lines.text(through + 1)) ? undefined : lines.text(through + 1)
  const remark = { level: 'error', message, text: detail ?? said, file, line, source }
  if (linter === 'typecheck') return compiled({ ...remark, rule: 'compile' })
  if (/^(?:gofmt|gofumpt|goimports|gci|golines)$/.test(linter)) return unformatted(message, file)
  return { ...linted({ ...remark, rule: subRule ? `${linter}/${subRule}` : linter }), through }
}

function lintCount([, count]: Groups, lines: Lines, at: number): Finding {
  const rules: string[] = []
  for (let line = at + 1; /^\* \w+: \d+$/.test(lines.text(line)); line++)
    rules.push(lines.text(line).split(/[ :]/)[1] ?? '')
  return counted(count, 0, rules)
}

export const GO: Row[] = [
  {
    tool: 'golangci-lint',
    rules: [
      [/^(\S+\.go):(\d+)(:\d+)?: (.*)$/, lintFinding],
      [/^(0(?= issues\.$)|\d{1,9}(?= issues:$))/, lintCount],
    ],
  },
  {
    tool: 'go',
    rules: [
      [/^--- FAIL: (\S+)/, testFailure],
      [/^--- PASS: (\S+)/, ([, id]) => ({ passedTest: id })],
      [/^(?:\? +\t\S+\t\[no test files\]|ok +\t.*\[no tests to run\])$/, ranNothing],
      [/^ok\s+(\S+)\s+(?:[\d.]+s|\(cached\))/, ([, id]) => ({ says: 'tests-passed', passedTest: id })],
      [/^FAIL\s+(\S+)\s+\[\w+ failed\]/, ([, id]) => ({ says: 'failed', failedTest: id })],
      [/^FAIL\s+\S+\s+[\d.]+s/, failed],
      [/^FAIL$/, (_, lines, at) => (/^(?:--- |FAIL\s|ok\s|\? )/.test(lines.text(at - 1)) ? failed() : undefined)],
      [/^(?:panic|fatal error): (.*)$/, panic],
      [
        /^(?:vet: )?(\S+\.go):(\d+):\d+: (.*?)(?: \(((?:SA|ST|S|U|QF)\d{4})\))?$/,
        ([message, file, line, text, check]) =>
          (check ? linted : compiled)({ level: 'error', rule: check || 'compile', message, text, file, line }),
      ],
      [
        /^go: ((?:go\.mod file not found|cannot find main module|updates to go\.mod needed|inconsistent vendoring).*)$/,
        ([message, text]) => lacking('module', message, text),
      ],
      [
        /^(?:package \S+: )?(build constraints exclude all Go files) in .*$/,
        ([message, text]) => lacking('module', message, text),
      ],
    ],
  },
  {
    tool: 'gofmt',
    rules: [[/^diff (?:-u )?\S+\.go\.orig (\S+\.go)$/, ([message, file]) => unformatted(message, file)]],
  },
]
