import { saysGoOn } from '../../analysis/task/prompts.ts'
import type { Summary } from './record.ts'

export interface Asked {
  taskId: string
  text: string
}

/** What the person said in these tasks, oldest first, without repeats and without a later bare "continue". */
export function requestOf(tasks: Summary[]): Asked[] {
  const all = tasks.flatMap(({ id, prompt, followUps }) =>
    [prompt, ...followUps].map(text => ({ taskId: id, text: text.trim() })).filter(({ text }) => text),
  )
  return all.filter(({ text }, i) => i === 0 || (!saysGoOn(text) && text !== all[i - 1]?.text))
}

/** Bytes that were pasted as text are full of replacement characters. The words around them stay. */
export function withoutBytes(text: string): string {
  return text.replace(/\uFFFD(?:[^\uFFFD]{0,20}\uFFFD){7,}/g, '[binary data]')
}
