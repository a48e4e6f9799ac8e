import type { Task } from '../../analysis/task/tasks.ts'
import { digest, oneLine } from '../../base/text.ts'
import type { Note } from './record.ts'

const OPENING = /^\s*(?:remember|记住)[:：]/i

/** Only a prompt that starts with the word makes a note. An "always" or a "never" in prose is rarely a rule. */
export function notesOf({ id: taskId, sessionId, time, prompt }: Task): Note[] {
  const text = OPENING.test(prompt) ? oneLine(prompt.replace(OPENING, '')) : ''
  return text ? [{ id: digest('note', taskId, text), time, text, from: { taskId, sessionId } }] : []
}
