import type { SearchText } from '../../store/search/index.ts'
import type { Summary } from './record.ts'

export function searchTextOf(summary: Summary): SearchText {
  const { intent, files, sources, prompt, followUps, conclusion, otherClosings, commits, steps } = summary
  const said = [prompt, ...followUps, conclusion, ...otherClosings, ...commits.map(({ subject }) => subject)]
  return {
    title: intent,
    names: [...files.flatMap(file => [file.path, ...file.symbols]), ...sources].join(' '),
    body: [...said, ...steps.map(step => step.text)].join(' '),
  }
}
