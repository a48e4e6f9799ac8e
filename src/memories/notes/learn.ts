import { isProse } from '../../analysis/paths.ts'
import { noteIn } from '../../analysis/remembering.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { digest, oneLine } from '../../base/text.ts'
import type { Note } from './record.ts'

/** Only a prompt that starts with the word makes a note. An "always" or a "never" in prose is rarely a rule. */
export function notesOf({ task, timeline }: TaskAnalysis): Note[] {
  const { id: taskId, sessionId, time, prompt, isSubagent } = task
  // In any language, the agent shows that work was asked for by doing it. Writing the rule into a document is none.
  const didWork = timeline.some(effect => effect.is === 'run' || (effect.is === 'change' && !isProse(effect.path)))
  const text = isSubagent || didWork ? '' : oneLine(noteIn(prompt))
  return text ? [{ id: digest('note', taskId, text), time, text, from: { taskId, sessionId } }] : []
}
