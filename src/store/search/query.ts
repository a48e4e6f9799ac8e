import type { Db } from '../db.ts'
import { coverageOf, isEverydaySentence, LEAST_COVERAGE, type Term, weighted, weightOf } from './coverage.ts'

export interface Match {
  id: string
  kind: string
  score: number
}

/** As much of a prompt as is indexed. */
const LONGEST_QUERY = 4000
const MOST_TERMS = 32
const CANDIDATES = 40
const COMMON_IN_DOCUMENTS = 1000

/** The documents that match well, the best first. `among` narrows the search to those ids. */
export function search(db: Db, text: string, kinds: string[], among?: string[]): Match[] {
  const query = text.slice(0, LONGEST_QUERY)
  const terms = weighted(db, query)
  const known = terms.filter(({ documents }) => documents > 0).sort((a, b) => a.documents - b.documents)
  if (known.length === 0 || weightOf(known) < LEAST_COVERAGE * weightOf(terms)) return []

  // Ranking by a common word is slow and says little, so such words count only where there are no others.
  const rare = known.filter(({ documents }) => documents <= COMMON_IN_DOCUMENTS)
  const sought = weightOf(rare) > (1 - LEAST_COVERAGE) * weightOf(terms) ? rare : known
  const ranked = (expression: string): (Match & { row: number })[] =>
    db.all(
      `SELECT id, kind, row, -bm25(search, 4, 2, 1) AS score FROM search JOIN search_ids ON row = search.rowid
       WHERE search MATCH ?1 AND kind IN (SELECT value FROM json_each(?2))
         AND (?3 IS NULL OR id IN (SELECT value FROM json_each(?3)))
       ORDER BY score DESC, id LIMIT ?4`,
      expression,
      JSON.stringify(kinds),
      among ? JSON.stringify(among) : null,
      CANDIDATES,
    )
  const quoted = (some: Term[]): string[] => some.slice(0, MOST_TERMS).map(({ term }) => `"${term}"`)
  const found = ranked(quoted(sought).join(' OR '))
  // BM25 gives common words no weight, so it can miss the one intent that has them all. Those come first.
  const best = found[0]?.score ?? 0
  const titled = ranked(`intent : (${quoted(terms).join(' AND ')})`).map(match => ({
    ...match,
    score: best + match.score,
  }))
  return [...new Map([...found, ...titled].map(match => [match.id, match])).values()]
    .flatMap(({ id, kind, row, score }) => {
      const coverage = coverageOf(db, row, terms, isEverydaySentence(query, terms))
      // In a memory of one or two documents BM25 is all but zero, and coverage alone decides.
      return coverage >= LEAST_COVERAGE ? [{ id, kind, score: coverage * (1 + score) }] : []
    })
    .sort((a, b) => b.score - a.score)
}
