import { isRemembering } from '../../analysis/task/prompts.ts'
import type { Task } from '../../analysis/task/tasks.ts'
import { digest, oneLine } from '../../base/text.ts'
import type { Note } from './record.ts'

/** Only a prompt that starts with the word makes a note. An "always" or a "never" in prose is rarely a rule. */
export function notesOf({ id: taskId, sessionId, time, prompt, isSubagent }: Task): Note[] {
  const text = isRemembering(prompt) && !isSubagent ? oneLine(prompt.replace(/^[^:：]*./, '')) : ''
  return text ? [{ id: digest('note', taskId, text), time, text, from: { taskId, sessionId } }] : []
}
