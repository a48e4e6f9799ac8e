import type { Lines } from './lines.ts'
import type { Finding, Groups, Row, Rule } from './row.ts'
import { GENERAL } from './tools/general.ts'
import { GO } from './tools/go.ts'
import { JAVA } from './tools/java.ts'
import { JS_CHECKERS } from './tools/js-checkers.ts'
import { JS_RUNNERS } from './tools/js-runners.ts'
import { NATIVE } from './tools/native.ts'
import { NODE } from './tools/node.ts'
import { PYTHON } from './tools/python.ts'
import { PYTHON_CHECKERS } from './tools/python-checkers.ts'
import { PYTHON_RUNNERS } from './tools/python-runners.ts'
import { RUST } from './tools/rust.ts'
import { SHELL } from './tools/shell.ts'

export interface ToolFinding extends Finding {
  tool: string
  at: number
}

/** Where two tools word a line alike, the more particular comes first. */
const ROWS: Row[] = [
  ...PYTHON_RUNNERS,
  ...PYTHON,
  ...PYTHON_CHECKERS,
  ...JS_RUNNERS,
  ...JS_CHECKERS,
  ...GO,
  ...RUST,
  ...JAVA,
  ...NATIVE,
  ...SHELL,
  ...NODE,
  ...GENERAL,
]

function gateOf(rules: Rule[]): RegExp {
  return new RegExp(`^(?:${rules.map(([pattern]) => pattern.source.slice(1)).join('|')})`)
}

// Most lines mean nothing, and cost these two tests.
const ANY_RULE = gateOf(ROWS.flatMap(row => (row.cue ? [] : row.rules)))
const ANY_CUE = new RegExp(ROWS.flatMap(row => row.cue?.source ?? []).join('|'))
const GATED_ROWS = ROWS.map(row => ({ ...row, gate: gateOf(row.rules) }))

export function findingsOf(lines: Lines): ToolFinding[] {
  const findings: ToolFinding[] = []
  for (let at = 0; at < lines.count; at++) {
    const text = lines.text(at)
    const finding = text && (ANY_RULE.test(text) || ANY_CUE.test(text)) && findingAt(text, lines, at)
    if (!finding) continue
    findings.push(finding)
    at = Math.max(at, finding.through ?? at)
  }
  return findings
}

function findingAt(text: string, lines: Lines, at: number): ToolFinding | undefined {
  for (const { tool, rules, cue, gate } of GATED_ROWS) {
    if (cue?.test(text) === false || !gate.test(text)) continue
    for (const [pattern, read] of rules) {
      const match = pattern.exec(text)
      const finding = match && read(Array.from(match, group => group ?? '') as Groups, lines, at)
      if (finding) return { tool, at, ...finding }
    }
  }
  return undefined
}
