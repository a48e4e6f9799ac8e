import type { Db } from '../db.ts'
import { rank } from './rank.ts'
import { type QueryTerm, queryTermsOf } from './terms.ts'

export interface Match {
  id: string
  /** The name of its record type. */
  kind: string
  score: number
  /** The query, for finding the passage that answers it. */
  terms: QueryTerm[]
}

interface Row {
  id: string
  kind: string
  title: string
  names: string
  body: string
  answered: number | null
}

const MOST_TERMS = 32
const CANDIDATES = 50
const COMMON_IN_DOCUMENTS = 1000

/** The records of these types that match well, the best first. `among` narrows the search to those ids. */
export function search(db: Db, text: string, kinds: string[], among?: string[], limit = 0): Match[] {
  const terms = queryTermsOf(text, {
    size: db.column<number>('SELECT count(*) FROM search_ids')[0] ?? 0,
    documentsWith: term => db.column<number>('SELECT doc FROM search_terms WHERE term = ?', term)[0] ?? 0,
    termsStarting: start => db.column("SELECT term FROM search_terms WHERE term > ?1 AND term < ?1 || '~'", start),
  })
  const known = terms.filter(({ documents }) => documents > 0).sort((a, b) => a.documents - b.documents)
  if (known.length === 0) return []
  const holding = (expression: string): Row[] =>
    db.all(
      `WITH best AS MATERIALIZED (
         SELECT row, id, kind, answered FROM search JOIN search_ids ON row = search.rowid
         WHERE search MATCH ?1 AND kind IN (SELECT value FROM json_each(?2))
           AND (?3 IS NULL OR id IN (SELECT value FROM json_each(?3)))
         ORDER BY bm25(search, 2, 1, 1), row DESC LIMIT ?4)
       SELECT id, kind, answered, title, names, body FROM best CROSS JOIN search ON search.rowid = row`,
      expression,
      JSON.stringify(kinds),
      among ? JSON.stringify(among) : null,
      Math.max(CANDIDATES, 2 * limit),
    )
  const joined = (some: QueryTerm[], operator: string): string =>
    some
      .slice(0, MOST_TERMS)
      .map(({ forms }) => `("${forms.join('" OR "')}")`)
      .join(` ${operator} `)
  // Ranking by a common word is slow and says little. Where the rare words cannot decide, titles and whole matches do.
  const rare = known.filter(({ documents }) => documents <= COMMON_IN_DOCUMENTS)
  const rows = [
    ...holding(`title : (${joined(known, 'AND')})`),
    ...(rare.length > 0 ? holding(joined(rare, 'OR')) : []),
  ]
  if (rare.length < known.length) rows.push(...holding(joined(known, 'AND')))
  if (rows.length === 0) rows.push(...holding(joined(known, 'OR')))
  const candidates = [...new Map(rows.map(row => [`${row.kind} ${row.id}`, row])).values()].map(row => ({
    ...row,
    document: {
      title: row.title.split(' '),
      names: row.names.split(' '),
      body: row.body.split(' '),
      answered: row.answered ?? undefined,
    },
  }))
  return rank(terms, candidates).map(({ id, kind, score }) => ({ id, kind, score, terms }))
}
