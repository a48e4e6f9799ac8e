/** The report runs this in the browser. */

import { answerOf } from '../../analysis/closings.ts'
import { gistLineOf } from '../../analysis/task/title.ts'
import { clip, oneLine } from '../../base/clip.ts'
import type { KeptStep, Summary } from '../../evidence/summaries/record.ts'
import { searchTextOf } from '../../evidence/summaries/search-text.ts'
import { heldBy, LONGEST_PASSAGE, passageOf, weightOf } from '../../store/search/passage.ts'
import type { QueryTerm } from '../../store/search/terms.ts'

/** A failure that holds this much of the query is what was asked about. */
const ASKED_ABOUT = 0.5

/** The part of a task that answers a query. The prompt comes last, as it would only repeat the question. */
export function passageIn(task: Summary, terms: QueryTerm[], correction?: string): string {
  if (correction) return clip(oneLine(correction), LONGEST_PASSAGE)
  const answer = answerOf(task)
  const weightIn = (text: string): number => weightOf(heldBy(text, terms))
  const [repair] = task.steps.filter(step => fixOf(step)).sort((a, b) => weightIn(b.text) - weightIn(a.text))
  if (repair && weightIn(repair.text) >= Math.max(weightIn(answer), ASKED_ABOUT * weightOf(terms)))
    return `${clip(repair.text, LONGEST_PASSAGE / 2)}, fixed by ${fixOf(repair)}`
  const asked = task.prompt.length <= LONGEST_PASSAGE || quotesError(task.prompt) ? task.prompt : ''
  const known = heldBy(`${task.intent} ${asked} ${answer}`, terms)
  const rest = terms.filter(term => !known.includes(term))
  const others = task.otherClosings.filter(closing => heldBy(closing, rest).length > 0)
  const { body } = searchTextOf(task)
  return (
    passageOf([answer, ...others].join('\n'), terms) ||
    passageOf(body, rest) ||
    clip(gistLineOf(answer), LONGEST_PASSAGE) ||
    passageOf(body, terms)
  )
}

export function quotesError(text: string): boolean {
  return /error|exception|panic|错误|异常/i.test(text)
}

/** What mended a step's failure, as "editing a.ts and running make". Empty where that is not known. */
export function fixOf({ fix }: KeptStep, quote = (text: string) => text): string {
  const files = fix?.files.map(file => quote(file)) ?? []
  const more = files.length > 3 ? ` and ${files.length - 3} more` : ''
  return [
    ...(files.length > 0 ? [`editing ${files.slice(0, 3).join(', ')}${more}`] : []),
    ...(fix?.command ? [`running ${quote(fix.command)}`] : []),
  ].join(' and ')
}
