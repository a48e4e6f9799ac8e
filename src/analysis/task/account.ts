/** Keeps a task's account of itself: what the agent said, what it left to do, and what it committed. */

import { clip, printable } from '../../base/text.ts'
import type { AgentMessage, Step } from '../../sessions/types.ts'
import type { AnalysedStep } from '../effects.ts'
import type { RepoPaths } from '../paths.ts'
import { noteSecrets } from '../redact/session.ts'
import { readGitOutput } from './git-output.ts'
import type { Task } from './tasks.ts'

/** Far past what is stored, so that a secret across that limit is still whole when it is sought. */
const LONGEST_MESSAGE = 32_000
const MOST_REMARKS = 5
const BINARY = /[\0\uFFFD]/g

export function noteMessage(task: Task, { is, text }: Omit<AgentMessage, 'type'>, paths: RepoPaths): void {
  const words = readable(text, paths)
  const turn = task.turns.at(-1)
  if (!words || !turn) return
  if (is === 'report') task.reports = [...new Set(task.reports).add(words)]
  else if (is !== 'closing') turn.remarks = [...(turn.remarks ?? []), words].slice(-MOST_REMARKS)
  else if (!turn.closing) Object.assign(turn, { closing: words, end: task.steps.length })
  // A job or a subagent that ends can wake the model, with no prompt.
  else task.turns.push({ prompt: '', start: turn.end ?? turn.start, end: task.steps.length, closing: words })
}

export function noteStep(task: Task, step: Step, analysed: AnalysedStep, paths: RepoPaths): void {
  noteSecrets(task, step, analysed)
  if (step.kind === 'other') {
    if (step.isReport) noteMessage(task, { is: 'report', text: step.output }, paths)
    if (step.openTodos) task.openTodos = step.openTodos.map(todo => readable(todo, paths)).filter(Boolean)
  } else if (step.kind === 'shell') {
    const { branch, commits, amends } = readGitOutput(step, analysed)
    task.branch = branch ?? task.branch
    if (amends && commits.length > 0) task.commits.pop()
    task.commits.push(...commits.map(({ id, subject }) => ({ id, subject: readable(subject, paths) })))
  }
}

/** A message opens with what was done and closes with what is left, so a long one loses its middle. */
export function clipMiddle(text: string, max: number): string {
  if (text.length <= max) return text
  const end = text.slice(-Math.floor(max / 3)).replace(/^[\uDC00-\uDFFF]/, '')
  return `${clip(text, max - end.length - 2)}\n…${end}`
}

/** Nothing where the text is mostly bytes. */
function readable(text: string, paths: RepoPaths): string {
  const start = clipMiddle(text.trim(), LONGEST_MESSAGE)
  const words = printable(start.replace(BINARY, ''))
  return (start.match(BINARY)?.length ?? 0) * 4 > start.length ? '' : paths.relativise(words).trim()
}
