/** SWE-agent: one persistent shell with no exit codes, and an editor that shows a window of one open file. */

import { type Fields, fields, list, string, textOf, tryParse } from '../json.ts'
import type { FileChange, Step, StepBase } from '../types.ts'
import { between, DEFAULT_ROOT, type Run, stepBase } from './run.ts'

const VIEWERS = new Set(['open', 'goto', 'scroll_up', 'scroll_down'])
const SEARCHES = new Set(['find_file', 'search_dir', 'search_file'])
const EDITORS = new Set(['create', 'edit', 'insert', 'append'])
const REFUSAL = /^\s*(?:Your proposed edit|Your edit was not applied|No file open|Error|Warning: File|Usage)/

/** The editor's window: the open file, and its lines as last shown. */
interface Window {
  path: string
  lines: Map<number, string>
}

export function sweAgentRun({ trajectory, history }: Fields): Run {
  const turns = list(trajectory).map(fields)
  const { working_dir } = fields(tryParse(string(turns[0]?.state)) ?? turns[0]?.state)
  const root = string(working_dir) || DEFAULT_ROOT
  let window: Window = { path: '', lines: new Map() }
  const steps = turns.map(({ action, observation }, i) => {
    const output = string(observation).replaceAll('\r\n', '\n')
    const shown = REFUSAL.test(output) ? undefined : windowIn(output)
    const step = stepOf(i + 1, root, string(action).trim(), output, window, shown)
    window = shown ?? window
    return step
  })
  const closing = steps.at(-1)?.tool === 'submit' ? string(turns.at(-1)?.thought) : ''
  return { task: taskOf(list(history).map(fields)), root, steps, closing }
}

function taskOf(history: Fields[]): string {
  const text = textOf(history.find(({ role, is_demo }) => role === 'user' && !is_demo)?.content)
  return between(text, 'ISSUE:\n', '\nINSTRUCTIONS:') ?? between(text, '<pr_description>', '</pr_description>') ?? text
}

function windowIn(output: string): Window | undefined {
  const path = /^\[File: (.{1,4096}) \(\d+ lines total\)\]$/m.exec(output)?.[1]
  if (!path) return undefined
  return { path, lines: new Map([...output.matchAll(/^(\d+):(.*)/gm)].map(([, n, line]) => [Number(n), line ?? ''])) }
}

function stepOf(n: number, root: string, action: string, output: string, before: Window, after?: Window): Step {
  const tool = /^\S*/.exec(action)?.[0] ?? ''
  const base = stepBase(n, tool, root, output)
  if (tool === 'submit' || tool === '') return { ...base, kind: 'other', input: action }
  if (SEARCHES.has(tool)) return { ...base, kind: 'search', input: wordsOf(action)[1] ?? '' }
  if (VIEWERS.has(tool)) {
    const asked = tool === 'open' ? (wordsOf(action)[1] ?? '') : before.path
    return { ...base, kind: 'read', path: after?.path ?? asked, failed: !after }
  }
  if (EDITORS.has(tool)) return { ...base, kind: 'edit', changes: after ? [changeOf(action, after.path, before)] : [] }
  if (tool === 'str_replace_editor') return editorStep(base, wordsOf(action))
  const end = { status: 'unrecorded' } as const
  return { ...base, tool: 'bash', kind: 'shell', dialect: 'bash', command: action, persistent: true, end }
}

function changeOf(action: string, path: string, { lines }: Window): FileChange {
  const range = /^edit (\d+):(\d+)\n/.exec(action)
  if (range) {
    const replaced = [...lines].filter(([n]) => n >= Number(range[1]) && n <= Number(range[2]))
    const newText = action.slice(range[0].length).replace(/\n?end_of_edit$/, '')
    return { path, op: 'update', hunks: [{ oldText: replaced.map(([, line]) => line).join('\n'), newText }] }
  }
  const [tool, first = '', second = ''] = wordsOf(action)
  if (tool === 'create') return { path, op: 'create', hunks: [{ oldText: '', newText: '' }] }
  const hunk = tool === 'edit' ? { oldText: first, newText: second } : { oldText: '', newText: first }
  return { path, op: 'update', hunks: [hunk] }
}

function editorStep(base: StepBase, words: string[]): Step {
  const [, command, path = ''] = words
  const option = (name: string): string => (words.includes(name) ? (words[words.indexOf(name) + 1] ?? '') : '')
  if (command === 'view') return { ...base, kind: 'read', path, failed: !base.output.startsWith("Here's") }
  const done = /^(?:File created successfully|The file .{1,4096} has been edited)/.test(base.output)
  const hunk = { oldText: option('--old_str'), newText: option('--new_str') || option('--file_text') }
  const change: FileChange = { path, op: command === 'create' ? 'create' : 'update', hunks: [hunk] }
  return { ...base, kind: 'edit', changes: done ? [change] : [] }
}

/** The harness quotes a tool's arguments as a shell would. */
function wordsOf(action: string): string[] {
  const words = action.match(/(?:'[^']*'?|"[^"]*"?|[^\s'"]+)+/g) ?? []
  return words.map(word => word.replace(/'([^']*)'?|"([^"]*)"?/g, '$1$2'))
}
