/** What the model and its subagents say, as against what they do. */

import { type Fields, fields, list, string, textOf, tryParse } from '../json.ts'
import type { OtherStep } from '../types.ts'
import type { Call, Result } from './call.ts'

const NAMES_SENDER = /^(?:Agent .{1,200} sent a message|Team message from .{1,200}): ?$/
const ONLY_STARTED = /^started (?:background )?subagent /

/** What a reply says. Its reasoning is not part of that. */
export function wordsOfReply({ content }: Fields): string {
  return typeof content === 'string' ? content : textOf(list(content).filter(block => fields(block).type === 'text'))
}

/** The host puts blocks of its own before a background subagent's words: one for a report, and two at its end. */
export function reportIn({ source, content }: Fields): string {
  const { kind } = fields(source)
  if (kind === 'agent-message') return textOf(withoutSender(content))
  if (kind === 'subagent-report') return textOf(list(content).slice(1))
  return kind === 'subagent-settled' ? textOf(list(content).slice(2)) : ''
}

/** A goal's round quotes the objective as JSON, amid the host's standing instructions. */
export function objectiveIn(round: string): string {
  return string(tryParse(/^Objective: (".*")$/m.exec(round)?.[1] ?? '')) || round
}

/** The blocks of a message between agents, without the one in which the host names the sender. */
export function withoutSender(content: unknown): readonly unknown[] {
  const blocks = list(content)
  return NAMES_SENDER.test(string(fields(blocks[0]).text)) ? blocks.slice(1) : blocks
}

export function wordsOfCall(
  { tool, args }: Call,
  { isError, text }: Result,
): Pick<OtherStep, 'openTodos' | 'isReport'> {
  if (isError) return {}
  if ((tool === 'subagent' || tool === 'subagent_fork') && !ONLY_STARTED.test(text)) return { isReport: true }
  if (tool !== 'todo_write' || !Array.isArray(args.todos)) return {}
  const open = args.todos.map(fields).filter(({ status }) => status === 'pending' || status === 'in_progress')
  return { openTodos: open.map(({ content }) => string(content)) }
}
