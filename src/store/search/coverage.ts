import { isUnspaced, termsOf } from '../../analysis/terms.ts'
import type { Db } from '../db.ts'

/** BM25 always has a best document. Coverage, the share of a query's weight that it holds, says whether that is any good. */

export interface Term {
  term: string
  documents: number
  weight: number
}

export const LEAST_COVERAGE = 0.6
/** Up to this many words meet by chance in any long text. */
const FEW = 4
const STRETCH_A_TERM = 4

export function weighted(db: Db, query: string): Term[] {
  const total = db.column<number>('SELECT count(*) FROM search_ids')[0] ?? 0
  const terms = [...new Set(termsOf(query))].map(term => {
    const documents = db.column<number>('SELECT doc FROM search_terms WHERE term = ?', term)[0] ?? 0
    return { term, documents, weight: Math.log(1 + (total + 1) / Math.max(1, documents)) }
  })
  // In text without spaces, an unknown pair of characters that overlaps a known one only straddles two words.
  const straddles = ({ term, documents }: Term, i: number): boolean => {
    const [before, after] = [terms[i - 1], terms[i + 1]]
    const overlaps =
      (!!before?.documents && before.term[1] === term[0]) || (!!after?.documents && after.term[0] === term[1])
    return documents === 0 && isUnspaced(term) && overlaps
  }
  return terms.filter((term, i) => !straddles(term, i))
}

/** Terms in the intent or the names count in full; those in the body only where they stand together. */
export function coverageOf(db: Db, row: number, terms: Term[], isSentence: boolean): number {
  const sql = "SELECT intent || ' ' || names AS title, body FROM search WHERE rowid = ?"
  const { title = '', body = '' } = db.get<{ title: string; body: string }>(sql, row) ?? {}
  const inTitle = new Set(title.split(' '))
  const titled = weightOf(terms.filter(({ term }) => inTitle.has(term)))
  const rest = terms.filter(({ term }) => !inTitle.has(term))
  if (!isSentence) return (titled + bestStretch(body, rest, STRETCH_A_TERM * (terms.length + FEW))) / weightOf(terms)
  const inOrder = terms.map(({ term }) => term).join(`(?: \\S+){0,${terms.length > 2 ? 2 : 0}} `)
  return terms.length > 1 && new RegExp(` ${inOrder} `).test(` ${body} `) ? 1 : titled / weightOf(terms)
}

/** Such words turn up by chance in the body of any task, so there they count only as a phrase. */
export function isEverydaySentence(query: string, terms: Term[]): boolean {
  const text = query.trim()
  return terms.length <= FEW && /^[A-Z]?[a-z' ,]+[.?!]?$/.test(text) && text.split(/ +/).length > terms.length
}

export function weightOf(terms: Term[]): number {
  return terms.reduce((sum, { weight }) => sum + weight, 0)
}

/** The most weight that any `length` terms in a row hold. */
function bestStretch(body: string, terms: Term[], length: number): number {
  const sought = new Map(terms.map(({ term, weight }) => [term, { weight, count: 0 }]))
  const words = body.split(' ')
  let [held, best] = [0, 0]
  for (const [i, word] of words.entries()) {
    const [entering, leaving] = [sought.get(word), sought.get(words[i - length] ?? '')]
    if (entering && ++entering.count === 1) held += entering.weight
    if (leaving && --leaving.count === 0) held -= leaving.weight
    best = Math.max(best, held)
  }
  return best
}
