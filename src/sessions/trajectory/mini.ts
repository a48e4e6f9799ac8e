/** mini-swe-agent: a chat in which each action is one fenced shell block, run in a fresh shell. */

import { fields, textOf } from '../json.ts'
import type { ShellEnd, Step } from '../types.ts'
import { between, DEFAULT_ROOT, type Run, stepBase } from './run.ts'

const SUBMIT = /^\s*echo ["']?(?:COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT|MINI_SWE_AGENT_FINAL_OUTPUT)/

export function miniRun(chat: readonly unknown[]): Run {
  const messages = chat.map(fields).map(({ role, content }) => ({ role, text: textOf(content, '') }))
  const steps: Step[] = []
  let closing = ''
  for (const [i, { role, text }] of messages.entries()) {
    const command = role === 'assistant' ? soleCommand(text) : undefined
    if (command === undefined) continue
    steps.push(stepOf(steps.length + 1, command, messages[i + 1]?.text ?? ''))
    closing = steps.at(-1)?.tool === 'submit' ? text.slice(0, text.indexOf('```bash')).replace(/^\s*THOUGHT:/, '') : ''
  }
  return { task: taskOf(messages.find(({ role }) => role === 'user')?.text ?? ''), root: DEFAULT_ROOT, steps, closing }
}

function taskOf(text: string): string {
  const task = between(text, '<pr_description>', '</pr_description>') ?? text
  return task.trim().replace(/^(?:Consider the following PR description|Please solve this issue):/, '')
}

/** The harness runs nothing unless the message holds exactly one block. */
function soleCommand(text: string): string | undefined {
  const opening = /```bash\s*\n/g
  const commands: string[] = []
  while (commands.length < 2 && opening.test(text)) {
    const end = text.indexOf('\n```', opening.lastIndex)
    if (end < 0) break
    commands.push(text.slice(opening.lastIndex, end))
    opening.lastIndex = end + '\n```'.length
  }
  return commands.length === 1 ? commands[0] : undefined
}

function stepOf(n: number, command: string, reply: string): Step {
  const end = endOf(reply)
  // A submission is answered with the patch, not with a return code.
  if (SUBMIT.test(command) || (end.status === 'unrecorded' && reply.startsWith('diff --git '))) {
    return { ...stepBase(n, 'submit', DEFAULT_ROOT, ''), kind: 'other', input: command }
  }
  const base = stepBase(n, 'bash', DEFAULT_ROOT, outputOf(reply))
  return { ...base, kind: 'shell', dialect: 'bash', command, persistent: false, end }
}

function endOf(reply: string): ShellEnd {
  const code = /^<returncode>(-?\d+)/.exec(reply)?.[1]
  if (code) return code.startsWith('-') ? { status: 'unfinished', reason: 'killed' } : { status: 'exited', code: +code }
  if (reply.startsWith('The last command <command>')) return { status: 'unfinished', reason: 'timeout' }
  return reply ? { status: 'unrecorded' } : { status: 'unfinished', reason: 'not-run' }
}

function outputOf(reply: string): string {
  if (!/^<returncode>-?\d+<\/returncode>\s*<warning>/.test(reply)) {
    return between(reply, '<output>\n', '</output>') ?? reply
  }
  const head = between(reply, '<output_head>\n', '</output_head>') ?? ''
  return `${head}${between(reply, '<output_tail>\n', '</output_tail>') ?? ''}`
}
