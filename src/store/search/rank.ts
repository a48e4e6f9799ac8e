import { isUnspaced } from '../../analysis/terms.ts'
import type { Document, QueryTerm } from './terms.ts'

/** BM25 orders the documents, but it always has a best one. Coverage says whether that is any good. */

const BM25 = { saturation: 1.2, lengthWeight: 0.75, usualLength: 200, title: 3 }
/** About a paragraph, in terms. */
const PASSAGE = 60
/** Once one document answers, others that come close are worth showing too. */
const LEAST_COVERAGE = { best: 0.5, others: 0.4 }
const WEIGHT_OF_A_MISSING_NAME = 2
const WEIGHT_OF_NEIGHBOURS = 0.2
const WEIGHT_OF_A_SYNONYM = 0.5

/** The candidates that match well, the best first. It needs no database, so the report ranks with it too. */
export function rank<Candidate extends { document: Document }>(
  terms: QueryTerm[],
  candidates: Candidate[],
): (Candidate & { score: number })[] {
  const judged = candidates.map(candidate => ({ ...candidate, ...judge(terms, candidate.document) }))
  if (!judged.some(({ coverage }) => coverage >= LEAST_COVERAGE.best)) return []
  const least = terms.length > 3 ? LEAST_COVERAGE.others : LEAST_COVERAGE.best
  return judged.filter(({ coverage }) => coverage >= least).sort((a, b) => b.score - a.score)
}

function judge(asked: QueryTerm[], { title, names, body }: Document): { score: number; coverage: number } {
  // A Chinese question about English work can only match by its English names.
  const isOtherScript = asked.some(term => term.isUnspaced) && ![...title, ...body].some(isUnspaced)
  const terms = isOtherScript ? asked.filter(term => !term.isUnspaced) : asked
  const [inTitle, inNames, inBody] = [countsIn(title, terms), countsIn(names, terms), countsIn(body, terms)]
  const length = 1 - BM25.lengthWeight + (BM25.lengthWeight * body.length) / BM25.usualLength
  let [score, held, headed, bySynonym, missing] = [0, 0, 0, 0, 0]
  const frequencyOf = (term: string): number =>
    BM25.title * (inTitle.get(term) ?? 0) + Math.min(2, inNames.get(term) ?? 0) + (inBody.get(term) ?? 0) / length
  const saturated = (frequency: number): number => frequency / (frequency + BM25.saturation)
  for (const { term, weight, isName, synonyms } of terms) {
    const [own, other] = [frequencyOf(term), synonyms.reduce((sum, synonym) => sum + frequencyOf(synonym), 0)]
    const share = own > 0 ? 1 : other > 0 ? WEIGHT_OF_A_SYNONYM : 0
    score += weight * Math.max(saturated(own), WEIGHT_OF_A_SYNONYM * saturated(other))
    held += weight * share
    missing += weight * (1 - share) * (isName ? WEIGHT_OF_A_MISSING_NAME : 1)
    if (inTitle.get(term) || inNames.get(term)) headed += weight
    else if (own === 0) bySynonym += weight * share
  }
  if (held === 0) return { score: 0, coverage: 0 }
  // Any words meet by chance in a long text, so those that stand together count for more.
  const rest = terms.filter(({ term }) => !inTitle.get(term) && !inNames.get(term))
  const together = headed + bySynonym + bestPassage(body, rest)
  const total = asked.reduce((sum, { weight }) => sum + weight, 0)
  return {
    score: (score + WEIGHT_OF_NEIGHBOURS * neighbours(terms, [...title, '', ...body])) / total,
    coverage: (held + together) / 2 / (held + missing) + Number.EPSILON,
  }
}

function countsIn(text: string[], terms: QueryTerm[]): Map<string, number> {
  const counts = new Map(terms.flatMap(({ term, synonyms }) => [term, ...synonyms]).map(term => [term, 0]))
  for (const term of text) {
    const count = counts.get(term)
    if (count !== undefined) counts.set(term, count + 1)
  }
  return counts
}

/** The most weight that any one passage holds. A long query gets a longer one. */
function bestPassage(body: string[], terms: QueryTerm[]): number {
  const length = PASSAGE + 2 * terms.length
  const sought = new Map(terms.map(({ term, weight }) => [term, { weight, count: 0 }]))
  let [held, best] = [0, 0]
  for (let i = 0; i < body.length; i++) {
    const [entering, leaving] = [sought.get(body[i] ?? ''), i < length ? undefined : sought.get(body[i - length] ?? '')]
    if (entering && ++entering.count === 1) held += entering.weight
    if (leaving && --leaving.count === 0) held -= leaving.weight
    best = Math.max(best, held)
  }
  return best
}

/** The weight of the terms that follow each other in the text as they do in the query, as in a quoted phrase. */
function neighbours(terms: QueryTerm[], text: string[]): number {
  const nextOf = new Map(terms.map(({ term }, i) => [term, terms[i + 1]]))
  const found = new Set(text.map((term, i) => (nextOf.get(term)?.term === text[i + 1] ? nextOf.get(term) : undefined)))
  return [...found].reduce((sum, term) => sum + (term?.weight ?? 0), 0)
}
