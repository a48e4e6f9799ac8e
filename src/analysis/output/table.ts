import { posix } from 'node:path'
import type { Lines } from './lines.ts'
import { folderOf } from './prefixes.ts'
import type { Finding, Groups, Row, Rule } from './row.ts'
import { BAZEL } from './tools/bazel.ts'
import { BROWSER_RUNNERS } from './tools/browser-runners.ts'
import { DART } from './tools/dart.ts'
import { DENO } from './tools/deno.ts'
import { DOTNET } from './tools/dotnet.ts'
import { ELIXIR } from './tools/elixir.ts'
import { GENERAL } from './tools/general.ts'
import { GO } from './tools/go.ts'
import { GOLANGCI_LINT } from './tools/golangci-lint.ts'
import { JAVA } from './tools/java.ts'
import { JS_CHECKERS } from './tools/js-checkers.ts'
import { JS_RUNNERS } from './tools/js-runners.ts'
import { LINTERS } from './tools/linters.ts'
import { NATIVE } from './tools/native.ts'
import { NODE } from './tools/node.ts'
import { PHP } from './tools/php.ts'
import { PYTHON } from './tools/python.ts'
import { PYTHON_CHECKERS } from './tools/python-checkers.ts'
import { PYTHON_RUNNERS } from './tools/python-runners.ts'
import { REFUSALS } from './tools/refusals.ts'
import { RUBY } from './tools/ruby.ts'
import { RUST } from './tools/rust.ts'
import { SERVICES } from './tools/services.ts'
import { SHELL } from './tools/shell.ts'
import { SWIFT } from './tools/swift.ts'
import { TASK_RUNNERS } from './tools/task-runners.ts'
import { TERRAFORM } from './tools/terraform.ts'

export interface ToolFinding extends Finding {
  tool: string
  at: number
  label: string
}

/** Where two tools word a line alike, the more particular comes first. */
export const ROWS: Row[] = [
  ...PYTHON_RUNNERS,
  ...PYTHON,
  ...PYTHON_CHECKERS,
  ...JS_RUNNERS,
  ...BROWSER_RUNNERS,
  ...JS_CHECKERS,
  ...GOLANGCI_LINT,
  ...GO,
  ...RUST,
  ...JAVA,
  ...RUBY,
  ...PHP,
  ...DOTNET,
  ...ELIXIR,
  ...DART,
  ...SWIFT,
  ...DENO,
  ...BAZEL,
  ...TERRAFORM,
  ...LINTERS,
  ...NATIVE,
  ...SHELL,
  ...TASK_RUNNERS,
  ...REFUSALS,
  ...NODE,
  ...SERVICES,
  ...GENERAL,
]

/** What the rules take in, as one pattern without their own groups. */
function gateOf(rules: Rule[]): string {
  const sources = rules.map(([{ source }]) => source.slice(1))
  return sources.join('|').replace(/\\.|\[(?:\\.|[^\]\\])*\]|\((?!\?)/g, part => (part === '(' ? '(?:' : part))
}

const GATED_ROWS = ROWS.map((row, index) => ({ ...row, index, gate: new RegExp(`^(?:${gateOf(row.rules)})`) }))
// Most lines mean nothing, and cost these two tests. Of the others, the group that matched names the row to start at.
const FIRST_ROW = new RegExp(`^(?:${ROWS.map(row => `(${row.cue ? '(?!)' : gateOf(row.rules)})`).join('|')})`)
const ANY_CUE = new RegExp(ROWS.flatMap(row => row.cue?.source ?? []).join('|'))

export function findingsOf(lines: Lines): ToolFinding[] {
  const findings: ToolFinding[] = []
  for (let at = 0; at < lines.count; at++) {
    const text = lines.text(at)
    const finding = text && findingAt(text, lines, at)
    if (!finding) continue
    findings.push(inFolder(finding, folderOf(finding.label)))
    at = Math.max(at, finding.through ?? at)
  }
  return findings
}

function findingAt(text: string, lines: Lines, at: number): ToolFinding | undefined {
  const hasCue = ANY_CUE.test(text)
  const gates = FIRST_ROW.exec(text)
  if (!hasCue && !gates) return undefined
  const first = gates ? gates.indexOf(gates[0], 1) - 1 : ROWS.length
  for (const { tool, rules, cue, gate, index } of hasCue ? GATED_ROWS : GATED_ROWS.slice(first)) {
    if (!(cue ? hasCue && cue.test(text) : index >= first) || !gate.test(text)) continue
    for (const [pattern, read] of rules) {
      const match = pattern.exec(text)
      const finding = match && read(match.map((group, i) => (i === 0 ? text : (group ?? ''))) as Groups, lines, at)
      if (finding) return { tool, at, label: lines.label(at), ...finding }
    }
  }
  return undefined
}

/** A tool that runs in a package's folder prints paths from there. */
function inFolder(finding: ToolFinding, folder: string | undefined): ToolFinding {
  const { error, diagnostic } = finding
  if (!folder || !error?.files) return finding
  const locate = (file: string): string => (/^(?:$|[/\\]|\w+:)/.test(file) ? file : posix.join(folder, file))
  return {
    ...finding,
    error: { ...error, files: error.files.map(locate) },
    ...(diagnostic && { diagnostic: { ...diagnostic, file: locate(diagnostic.file) } }),
  }
}
