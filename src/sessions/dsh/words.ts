/** What the model and its subagents say, as against what they do. */

import { type Fields, fields, list, string, textOf } from '../json.ts'
import type { OtherStep } from '../types.ts'
import type { Call, Result } from './call.ts'

const REPORT_SOURCES = new Set(['subagent-report', 'subagent-settled'])
const ONLY_STARTED = /^started (?:background )?subagent /

/** The text of a reply that calls no tool. Its reasoning is not part of it. */
export function closingTextOf({ content }: Fields): string {
  if (typeof content === 'string') return content
  const blocks = list(content).map(fields)
  return blocks.some(({ type }) => type === 'tool-call') ? '' : textOf(blocks.filter(({ type }) => type === 'text'))
}

/** The host puts blocks of its own before a background subagent's words: one for a report, and two at its end. */
export function reportIn({ source, content }: Fields): string {
  const kind = string(fields(source).kind)
  return REPORT_SOURCES.has(kind) ? textOf(list(content).slice(kind === 'subagent-report' ? 1 : 2)) : ''
}

export function wordsOfCall(
  { tool, args }: Call,
  { isError, text }: Result,
): Pick<OtherStep, 'openTodos' | 'isReport'> {
  if (isError) return {}
  if (/^subagent(?:_fork)?$/.test(tool) && !ONLY_STARTED.test(text)) return { isReport: true }
  if (tool !== 'todo_write' || !Array.isArray(args.todos)) return {}
  const open = args.todos.map(fields).filter(({ status }) => status === 'pending' || status === 'in_progress')
  return { openTodos: open.map(({ content }) => string(content)) }
}
