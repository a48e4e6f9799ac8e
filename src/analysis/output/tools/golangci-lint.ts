import { compiled, counted, linted, unformatted } from '../findings.ts'
import type { Lines } from '../lines.ts'
import { type Finding, type Groups, type Row, row } from '../row.ts'

/** Linters that gather many rules, and name the rule at the start of the message. */
const SUB_RULE = /^([A-Z]{1,3}\d{3,4}|[a-z][A-Za-z-]{2,40}): (.*)$/
const HAS_SUB_RULES =
  'gosec gocritic revive staticcheck stylecheck gosimple govet testifylint modernize perfsprint'.split(' ')
const FORMATTERS = ['gofmt', 'gofumpt', 'goimports', 'gci', 'golines']
const GIVES_NO_COLUMN = [...FORMATTERS, 'dupl', 'lll', 'funlen', 'godox', 'nolintlint']
const LINTER = /^(.*) \(([a-z][a-z\d_]{2,30})\)$/
const NEXT_FINDING = /^\S+\.go:\d|^\d+ issues/

export function withSubRule(linter: string, said: string): { rule: string; text: string } {
  const [, subRule, text = said] = (HAS_SUB_RULES.includes(linter) && SUB_RULE.exec(said)) || []
  return { rule: subRule ? `${linter}/${subRule}` : linter, text }
}

function lintFinding([message, file, line, column, rest]: Groups, lines: Lines, at: number): Finding | undefined {
  // A message that quotes a string of several lines ends on a later one. Only then is a backtick left open.
  const isOpen = rest.split('`').length % 2 === 0
  const end = isOpen && !LINTER.test(rest) ? lines.near(at, 30, LINTER, NEXT_FINDING) : undefined
  const [, said = '', linter] = LINTER.exec(end ? `${rest}…${end.input.slice(end.input.indexOf('`'))}` : rest) ?? []
  if (!linter || (!column && !GIVES_NO_COLUMN.includes(linter))) return undefined
  // The compiler ends some messages as a linter does: `x declared (type)`, `want (int)`.
  if (/^(?:cannot use|invalid operation|not enough|too many)/.test(said) && linter !== 'typecheck') return undefined
  const through = end?.line ?? at
  if (said.includes('(related information)')) return { through }
  const source = NEXT_FINDING.test(lines.text(through + 1)) ? undefined : lines.text(through + 1)
  const remark = { message, text: said, file, line, source }
  if (linter === 'typecheck') return compiled(remark)
  if (FORMATTERS.includes(linter)) return unformatted(message, file)
  return { ...linted({ ...remark, ...withSubRule(linter, said) }), through }
}

function lintCount([, count]: Groups, lines: Lines, at: number): Finding {
  const rules: string[] = []
  for (let line = at + 1; /^\* \w+: \d+$/.test(lines.text(line)); line++)
    rules.push(lines.text(line).split(/[ :]/)[1] ?? '')
  const [rule] = rules
  // `tail` often leaves only the last finding's code, and the count tells its rule.
  const isCut = rules.length === 1 && lines.text(at - 1) === '^' && !lines.near(at, -30, NEXT_FINDING)
  if (!rule || !isCut || HAS_SUB_RULES.includes(rule) || rule === 'typecheck') return counted(count, 0, rules)
  const remark = { rule, message: lines.text(at + 1), text: '', file: '', source: lines.text(at - 2) }
  return { ...linted(remark), ...counted(count, 0, rules) }
}

export const GOLANGCI_LINT: Row[] = [
  row('golangci-lint', [
    [/^(\S+\.go):(\d+)(:\d+)?: (.*)$/, lintFinding],
    [/^(0(?= issues\.$)|\d{1,9}(?= issues:$))/, lintCount],
  ]),
]
