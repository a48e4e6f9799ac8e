import { searchOver } from '../../store/search/in-memory.ts'
import { passageOf } from '../../store/search/passage.ts'
import type { SearchText } from '../../store/search/terms.ts'
import type { Hit, Item, Results } from './shapes.ts'

/** The report runs this in the browser. */

export type Text = SearchText & { id: string }
export interface Match {
  id: string
  passage: string
}

export const MOST_HITS = { lessons: 12, tasks: 30 }

/** Ranks texts as the CLI does. The passage is worked out only for a match that is shown. */
export function finderOf(texts: Text[]): (query: string) => Iterable<Match> {
  const search = searchOver(texts, text => text)
  return function* (query) {
    const { terms, found } = search(query)
    for (const { id, names, body } of found)
      yield { id, passage: passageOf(body, terms) || passageOf(names.replaceAll(' ', '\n'), terms) }
  }
}

export async function resultsOf(
  matches: Record<keyof typeof MOST_HITS, Iterable<Match>>,
  itemOf: (id: string) => Item | undefined | Promise<Item | undefined>,
): Promise<Results> {
  const hitsOf = async (group: keyof typeof MOST_HITS): Promise<Results['tasks']> => {
    const hits = new Map<string, Hit>()
    for (const { id, passage } of matches[group]) {
      const item = await itemOf(id)
      // The tasks of one playbook count once.
      const key = item?.playbook?.id ?? id
      if (!item || hits.has(key)) continue
      if (hits.size === MOST_HITS[group]) return { hits: [...hits.values()], isCut: true }
      hits.set(key, { item, passage })
    }
    return { hits: [...hits.values()], isCut: false }
  }
  return { lessons: await hitsOf('lessons'), tasks: await hitsOf('tasks') }
}
