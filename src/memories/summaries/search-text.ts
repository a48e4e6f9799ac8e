import type { SearchText } from '../../store/search/index.ts'
import type { Summary } from './record.ts'

/** A word that only code would use: `parseInvoice`, `MAX_RETRIES`, `HttpClient`. */
const IDENTIFIER = /\b(?=\w{0,60}?(?:[A-Za-z]_[A-Za-z]|[a-z][A-Z]))\w{4,60}\b/g
const MOST_NAMES = 60

export function searchTextOf(summary: Summary): SearchText {
  const { intent, files, sources, prompt, followUps, conclusion, otherClosings, commits, steps, diff } = summary
  const said = [prompt, ...followUps, conclusion, ...otherClosings, ...commits.map(({ subject }) => subject)]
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
    names: [...files.flatMap(file => [file.path, ...file.symbols]), ...sources].join(' '),
    body: [...said, ...summary.openTodos, ...summary.reports, ...steps.map(step => step.text), inDiff.join(' ')].join(
      '\n',
    ),
  }
}
