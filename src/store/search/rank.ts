import { isUnspaced } from '../../analysis/terms.ts'
import { type Document, GAVE_UP } from './document.ts'
import { synonymsOf } from './synonyms.ts'
import type { QueryTerm } from './terms.ts'

/** BM25 orders the documents, but it always has a best one. Their fit says whether that is any good. */

const BM25 = { saturation: 1.5, lengthWeight: 0.6, usualLength: 200 }
/** In terms. */
const START = 40
const WEIGHT_OF_A_SYNONYM = 0.5
/** What holding a term is worth to a fit. The rest of that comes from how often. */
const WEIGHT_OF_HOLDING = 0.8
/** Once one document answers, others that come close are worth showing too. */
const LEAST_FIT = { best: 0.39, others: 0.3 }
/** A newer task answers the same question if the titles share this much, and it holds this much of what the older holds. */
const SAME_QUESTION = { title: 0.5, held: 0.8, amongBest: 20 }

interface Judged {
  document: Document
  score: number
  fit: number
  /** The weight of the query that it holds. */
  held: number
  /** The terms that matter of those in its title. */
  asked: QueryTerm[]
}

/** Where a document has one term of the query. */
interface Use {
  term: QueryTerm
  /** 1 for the term itself, less for a synonym, or 0. */
  share: number
  isInTitle: boolean
  score: number
}

/** The candidates that match well, the best first. It needs no database, so the report ranks with it too. */
export function rank<Candidate extends { document: Document }>(
  terms: QueryTerm[],
  candidates: Candidate[],
): (Candidate & { score: number })[] {
  const judged = candidates.map(candidate => ({ ...candidate, ...judge(terms, candidate.document) }))
  if (!judged.some(({ fit }) => fit >= LEAST_FIT.best)) return []
  // "I found no record of it" repeats the question's words, and would match best.
  const isAnswer = ({ document }: Judged): number => Number(document.answered !== GAVE_UP)
  const ranked = judged
    .filter(({ fit }) => fit >= LEAST_FIT.others)
    .sort((a, b) => isAnswer(b) - isAnswer(a) || b.score - a.score)
  const best = ranked.slice(0, SAME_QUESTION.amongBest)
  const newestFirst = best.toSorted((a, b) => (b.document.answered ?? 0) - (a.document.answered ?? 0))
  return [
    ...new Set([...best.flatMap(one => [...newestFirst.filter(other => answersAnew(other, one)), one]), ...ranked]),
  ]
}

function answersAnew(newer: Judged, older: Judged): boolean {
  if ((newer.document.answered ?? GAVE_UP) <= (older.document.answered ?? Number.POSITIVE_INFINITY)) return false
  if (newer.held < SAME_QUESTION.held * older.held) return false
  const [before, now] = [new Set(older.document.title), new Set(newer.document.title)]
  const isIn = (term: string): boolean => [term, ...synonymsOf(term)].some(form => now.has(form))
  const shared = [...before].filter(term => isIn(term)).length
  // The limit of a download is not that of an upload, however alike the titles are.
  const isSwapped = shared < now.size && older.asked.some(({ forms }) => !forms.some(isIn))
  return shared > 0 && !isSwapped && 2 * shared >= SAME_QUESTION.title * (before.size + now.size)
}

function judge(asked: QueryTerm[], document: Document): Judged {
  // A Chinese question about English work can only match by its English names.
  const isOtherScript = asked.some(term => term.isUnspaced) && ![...document.title, ...document.body].some(isUnspaced)
  const uses = usesIn(document, isOtherScript ? asked.filter(term => !term.isUnspaced) : asked)
  if (isByChance(uses)) return { document, score: 0, fit: 0, held: 0, asked: [] }
  const score = sum(uses, use => use.score)
  const sought = sum(uses, ({ term, share }) => term.weight * (share + (1 - share) * term.need))
  // The few words of a keyword search need not be frequent.
  const isWhole = uses.length <= 2 && uses.every(({ share }) => share === 1)
  const held = sum(uses, ({ term, share }) => share * term.weight)
  return {
    document,
    held,
    asked: uses.flatMap(({ term, isInTitle }) => (isInTitle && term.need >= 1 ? term : [])),
    score: score / sum(asked, term => term.weight),
    fit: isWhole ? 1 : (score + WEIGHT_OF_HOLDING * held) / 2 / sought,
  }
}

/** One plain word is no match while another that matters is missing. */
function isByChance(uses: Use[]): boolean {
  const [only, another] = uses.filter(({ share }) => share > 0)
  return !only || (!another && only.term.need <= 1 && uses.some(({ share, term }) => share === 0 && term.need >= 1))
}

function usesIn({ title, names, body }: Document, terms: QueryTerm[]): Use[] {
  const sought = new Set(terms.flatMap(({ forms, synonyms }) => [...forms, ...synonyms]))
  const counterOf = (text: string[]): ((forms: string[]) => number) => {
    const found = Map.groupBy(
      text.filter(term => sought.has(term)),
      term => term,
    )
    return forms => sum(forms, form => found.get(form)?.length ?? 0)
  }
  const [inTitle, inNames, inBody] = [counterOf(title), counterOf(names), counterOf(body)]
  // A text's start says what it is about.
  const inStart = counterOf(body.slice(0, START))
  const length = 1 - BM25.lengthWeight + (BM25.lengthWeight * body.length) / BM25.usualLength
  const saturated = (frequency: number): number => frequency / (frequency + BM25.saturation)
  return terms.map(term => {
    const { forms, synonyms, weight } = term
    const own = inTitle(forms) + Math.sign(inNames(forms)) + Math.sign(inStart(forms)) + inBody(forms) / length
    const other = inTitle(synonyms) + inBody(synonyms) / length
    return {
      term,
      share: own > 0 ? 1 : other > 0 ? WEIGHT_OF_A_SYNONYM : 0,
      isInTitle: inTitle(forms) > 0,
      score: weight * Math.max(saturated(own), WEIGHT_OF_A_SYNONYM * saturated(other)),
    }
  })
}

function sum<Item>(items: Item[], amountOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0)
}
