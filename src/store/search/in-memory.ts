import { type Document, documentOf, type SearchText } from './document.ts'
import { rank } from './rank.ts'
import { type QueryTerm, queryTermsOf } from './terms.ts'

/** The same search with no database, as in the report. */
export function searchOver<Item>(
  items: Item[],
  textOf: (item: Item) => SearchText,
): (query: string) => { terms: QueryTerm[]; found: Item[] } {
  type Candidate = { item: Item; document: Document }
  const holders = new Map<string, Candidate[]>()
  const known = new Map<string, string[]>()
  for (const item of items) {
    const candidate = { item, document: documentOf(textOf(item), known) }
    const { title, names, body } = candidate.document
    for (const term of new Set([...title, ...names, ...body])) {
      const list = holders.get(term)
      if (list) list.push(candidate)
      else holders.set(term, [candidate])
    }
  }
  return query => {
    const terms = queryTermsOf(query, {
      size: items.length,
      documentsWith: term => holders.get(term)?.length ?? 0,
      termsStarting: start => [...holders.keys()].filter(term => term.startsWith(start)).sort(),
    })
    const candidates = new Set(terms.flatMap(({ forms }) => forms.flatMap(form => holders.get(form) ?? [])))
    return { terms, found: rank(terms, [...candidates]).map(({ item }) => item) }
  }
}
