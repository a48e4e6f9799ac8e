import { termsOf } from '../../analysis/terms.ts'
import type { Db } from '../db.ts'
import type { DocumentKind } from './index.ts'

export interface Match {
  id: string
  kind: DocumentKind
  score: number
}

/** As much of a prompt as is indexed. */
const LONGEST_QUERY = 4000
const MOST_TERMS = 32
const CANDIDATES = 40
/** The share of a query's weight that a document must hold to be an answer at all. */
const LEAST_COVERAGE = 0.65
const COMMON_IN_DOCUMENTS = 1000

/** BM25 ranks; coverage decides whether the best is any good. `among` narrows the search to those ids. */
export function search(db: Db, query: string, kinds: DocumentKind[], among?: string[]): Match[] {
  const total = db.column<number>('SELECT count(*) FROM search_ids')[0] ?? 0
  const terms = [...new Set(termsOf(query.slice(0, LONGEST_QUERY)))].map(term => {
    const documents = db.column<number>('SELECT doc FROM search_terms WHERE term = ?', term)[0] ?? 0
    return { term, documents, weight: Math.log(1 + (total + 1) / Math.max(1, documents)) }
  })
  const known = terms.filter(({ documents }) => documents > 0).sort((a, b) => a.documents - b.documents)
  const weightOf = (some: typeof terms): number => some.reduce((sum, { weight }) => sum + weight, 0)
  if (known.length === 0 || weightOf(known) < LEAST_COVERAGE * weightOf(terms)) return []

  // Ranking by a common word is slow and says little, so such words count only where there are no others.
  const rare = known.filter(({ documents }) => documents <= COMMON_IN_DOCUMENTS)
  const sought = (weightOf(rare) > (1 - LEAST_COVERAGE) * weightOf(terms) ? rare : known).slice(0, MOST_TERMS)
  const ranked = db.all<Match & { row: number }>(
    `SELECT id, kind, row, -bm25(search, 4, 2, 1) AS score FROM search JOIN search_ids ON row = search.rowid
     WHERE search MATCH ?1 AND kind IN (SELECT value FROM json_each(?2)) AND (?3 IS NULL OR id IN (SELECT value FROM json_each(?3)))
     ORDER BY score DESC, id LIMIT ?4`,
    sought.map(({ term }) => `"${term}"`).join(' OR '),
    JSON.stringify(kinds),
    among ? JSON.stringify(among) : null,
    CANDIDATES,
  )
  return ranked
    .flatMap(({ id, kind, row, score }) => {
      const held = new Set(
        db.column("SELECT intent || ' ' || names || ' ' || body FROM search WHERE rowid = ?", row)[0]?.split(' '),
      )
      const coverage = weightOf(known.filter(({ term }) => held.has(term))) / weightOf(terms)
      // In a memory of one or two documents BM25 is all but zero, and coverage alone decides.
      return coverage >= LEAST_COVERAGE ? [{ id, kind, score: coverage * (1 + score) }] : []
    })
    .sort((a, b) => b.score - a.score)
}
