import { answerOf } from '../../analysis/closings.ts'
import { GAVE_UP, type SearchText } from '../../store/search/document.ts'
import type { Summary } from './record.ts'

/** A word that only code would use: `parseInvoice`, `MAX_RETRIES`, `HttpClient`. */
const IDENTIFIER = /\b(?=\w{0,60}?(?:[A-Za-z]_[A-Za-z]|[a-z][A-Z]))\w{4,60}\b/g
const MOST_NAMES = 60
/** The rest of a long prompt is mostly pasted, and would drown what the task was about. */
const LONGEST_PROMPT = 4000

export function searchTextOf(summary: Summary): SearchText {
  const { intent, files, sources, prompt, followUps, conclusion, otherClosings, commits, steps, diff } = summary
  const said = [prompt.slice(0, LONGEST_PROMPT), ...followUps, conclusion, ...otherClosings]
  const inDiff = [
    ...new Set(
      diff
        .match(/^[-+].*/gm)
        ?.join('\n')
        .match(IDENTIFIER),
    ),
  ].slice(0, MOST_NAMES)
  return {
    title: intent,
    answered: files.length + commits.length > 0 || answerOf(summary) ? summary.time : conclusion ? GAVE_UP : 0,
    names: [...files.flatMap(file => [file.path, ...file.symbols]), ...sources].join(' '),
    body: [
      ...said,
      ...commits.map(({ id, subject }) => `${id} ${subject}`),
      ...summary.openTodos,
      ...summary.reports,
      ...steps.map(step => step.text),
      inDiff.join(' '),
    ].join('\n'),
  }
}
