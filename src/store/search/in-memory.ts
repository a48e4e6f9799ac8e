import { rank } from './rank.ts'
import { type Document, documentOf, type QueryTerm, queryTermsOf, type SearchText } from './terms.ts'

/** The same search with no database, as in the report. */
export function searchOver<Item>(
  items: Item[],
  textOf: (item: Item) => SearchText,
): (query: string) => { terms: QueryTerm[]; found: Item[] } {
  type Candidate = { item: Item; document: Document }
  const holders = new Map<string, Candidate[]>()
  for (const item of items) {
    const candidate = { item, document: documentOf(textOf(item)) }
    for (const term of new Set(Object.values(candidate.document).flat())) {
      const list = holders.get(term)
      if (list) list.push(candidate)
      else holders.set(term, [candidate])
    }
  }
  return query => {
    const terms = queryTermsOf(query, { size: items.length, documentsWith: term => holders.get(term)?.length ?? 0 })
    const candidates = new Set(terms.flatMap(({ term }) => holders.get(term) ?? []))
    return { terms, found: rank(terms, [...candidates]).map(({ item }) => item) }
  }
}
