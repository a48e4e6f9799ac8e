import { isAnswer, saysGoOn } from '../../analysis/task/prompts.ts'
import type { Summary } from './record.ts'

export interface Asked {
  taskId: string
  text: string
  /** For a prompt that says little by itself: the end of what the agent had just said. */
  answers: string
}

/** What the person said in these tasks, oldest first, without repeats and without a later bare "continue". */
export function requestOf(tasks: Summary[], before?: Summary): Asked[] {
  const all = tasks.flatMap(({ id, sessionId, prompt, followUps, replies = [] }, i) => {
    const previous = tasks[i - 1] ?? before
    const said = [previous?.sessionId === sessionId ? previous.replies?.at(-1) : '', ...replies]
    return [prompt, ...followUps].map((text, j) => ({
      taskId: id,
      text: text.trim(),
      answers: said[j] && isAnswer(text, said[j]) ? said[j] : '',
    }))
  })
  const isNews = ({ text, answers }: Asked, i: number): boolean =>
    !!answers || (!saysGoOn(text) && text !== all[i - 1]?.text)
  return all.filter((asked, i) => asked.text && (i === 0 || isNews(asked, i)))
}

/** At most the last `max` characters, from the start of a word. */
export function endOf(text: string, max: number): string {
  return text.length <= max ? text : `…${text.slice(1 - max).replace(/^\S{0,40}\s|^[\uDC00-\uDFFF]/, '')}`
}

/** Bytes that were pasted as text are full of replacement characters. The words around them stay. */
export function withoutBytes(text: string): string {
  return text.replace(/\uFFFD(?:[^\uFFFD]{0,20}\uFFFD){7,}/g, '[binary data]')
}
