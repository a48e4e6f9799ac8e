import { type Said, takesBack } from './closings.ts'
import { termsOf } from './terms.ts'

/** What was said in a stored task. */
interface Talk extends Said {
  id: string
  intent: string
  prompt: string
  files: unknown[]
}

/** A closing message, with what it answered. */
export interface Reply {
  taskId: string
  prompt: string
  text: string
}

/** A longer answer says many things, and what comes next may correct only one. */
const ONE_CLAIM = 1000

/** The last word on a task's answer, where that takes the answer back. `later` are its session's next tasks. */
export function correctionIn(task: Talk, later: Talk[]): Reply | undefined {
  const [first, ...replies] = [task, ...later].flatMap(repliesOf)
  if (first?.taskId !== task.id) return undefined
  const namesSubject = ({ prompt, text }: Reply): boolean => {
    const subject = new Set(termsOf(task.intent))
    return subject.intersection(new Set(termsOf(`${prompt} ${text}`))).size > Math.max(1, subject.size / 2)
  }
  let [standing, before] = [first, first]
  for (const reply of replies) {
    const isNext = before.taskId === standing.taskId && standing.text.length <= ONE_CLAIM
    if (takesBack(reply.prompt, reply.text) && (isNext || namesSubject(reply))) standing = reply
    before = reply
  }
  return standing === first ? undefined : standing
}

/** A summary does not say which turn its conclusion closed. That of a change mostly comes first, and an answer last. */
function repliesOf({ id, prompt, followUps, conclusion, otherClosings, files }: Talk): Reply[] {
  const isFirst = files.length > 0 && !takesBack('', conclusion)
  const texts = (isFirst ? [conclusion, ...otherClosings] : [...otherClosings, conclusion]).filter(Boolean)
  // A doubt that led to edits was a request, and its reply tells of the work.
  const prompts = files.length === 0 && texts.length === followUps.length + 1 ? [prompt, ...followUps] : []
  return texts.map((text, at) => ({ taskId: id, prompt: prompts[at] ?? '', text }))
}
