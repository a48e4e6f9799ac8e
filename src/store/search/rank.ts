import { isUnspaced } from '../../analysis/terms.ts'
import { type Document, GAVE_UP } from './document.ts'
import { synonymsOf } from './synonyms.ts'
import type { QueryTerm } from './terms.ts'

/** BM25 orders the documents, but it always has a best one. Their fit says whether that is any good. */

const BM25 = { saturation: 1.5, lengthWeight: 0.6, usualLength: 200 }
/** In terms. A text's start says what it is about, and the words of one thought stand close. */
const SPAN = { start: 40, sentence: 20, phrase: 3 }
const WEIGHT = { phrase: 0.3, synonym: 0.5 }
/** Once one document answers, others that come close are worth showing too. */
const LEAST_FIT = { best: 0.39, others: 0.3 }
/** A newer task answers the same question if the titles share this much, and it holds this much of what the older holds. */
const SAME_QUESTION = { title: 0.5, held: 0.8, amongBest: 20 }

interface Judged {
  document: Document
  score: number
  fit: number
  /** The weight of the query that its headings and its best sentence hold. */
  held: number
  /** The terms that matter of those in its title. */
  asked: QueryTerm[]
}

/** Where a document has one term of the query. */
interface Use {
  term: QueryTerm
  /** 1 for the term itself, less for a synonym, or 0. */
  share: number
  /** Whether the title or a name has it. */
  isHeading: boolean
  inTitle: number[]
  inBody: number[]
  asSynonym: number[]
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
  const score = sum(uses, use => use.score) + WEIGHT.phrase * inPhrases(uses)
  const sought = sum(uses, ({ term, share }) => term.weight * (share + (1 - share) * term.need))
  // The few words of a keyword search need not stand together.
  const isWhole = uses.length <= 2 && uses.every(({ share }) => share === 1)
  const held = inOneSentence(uses)
  return {
    document,
    held,
    asked: uses.flatMap(({ term, inTitle }) => (inTitle.length > 0 && term.need >= 1 ? term : [])),
    score: score / sum(asked, term => term.weight),
    fit: isWhole ? 1 : (score + held) / 2 / sought,
  }
}

/** One plain word is no match while another that matters is missing. */
function isByChance(uses: Use[]): boolean {
  const [only, another] = uses.filter(({ share }) => share > 0)
  return !only || (!another && only.term.need <= 1 && uses.some(({ share, term }) => share === 0 && term.need >= 1))
}

function usesIn({ title, names, body }: Document, terms: QueryTerm[]): Use[] {
  const sought = new Set(terms.flatMap(({ forms, synonyms }) => [...forms, ...synonyms]))
  const [titles, named, places] = [placesIn(title, sought), placesIn(names, sought), placesIn(body, sought)]
  const length = 1 - BM25.lengthWeight + (BM25.lengthWeight * body.length) / BM25.usualLength
  const saturated = (frequency: number): number => frequency / (frequency + BM25.saturation)
  return terms.map(term => {
    const inTitle = term.forms.flatMap(form => titles.get(form) ?? [])
    const inBody = term.forms.flatMap(form => places.get(form) ?? [])
    const asSynonym = term.synonyms.flatMap(synonym => places.get(synonym) ?? [])
    const headings = inTitle.length + Number(term.forms.some(form => named.has(form)))
    const own = headings + Number(inBody.some(at => at < SPAN.start)) + inBody.length / length
    const other = term.synonyms.filter(synonym => titles.has(synonym)).length + asSynonym.length / length
    return {
      term,
      share: own > 0 ? 1 : other > 0 ? WEIGHT.synonym : 0,
      isHeading: headings > 0,
      inTitle,
      inBody,
      asSynonym,
      score: term.weight * Math.max(saturated(own), WEIGHT.synonym * saturated(other)),
    }
  })
}

function placesIn(text: string[], sought: Set<string>): Map<string, number[]> {
  const places = new Map<string, number[]>()
  text.forEach((term, at) => {
    if (sought.has(term) && !places.get(term)?.push(at)) places.set(term, [at])
  })
  return places
}

/** The weight of the query's neighbouring terms that are neighbours in the text too. */
function inPhrases(uses: Use[]): number {
  const areNear = (some: number[], others: number[]): boolean => {
    let next = 0
    return some.some(at => {
      while ((others[next] ?? at) < at - SPAN.phrase) next++
      return (others[next] ?? Number.POSITIVE_INFINITY) <= at + SPAN.phrase
    })
  }
  return sum(uses.slice(1), (use, i) => {
    const before = uses[i] ?? use
    const isPhrase = areNear(before.inTitle, use.inTitle) || areNear(before.inBody, use.inBody)
    return isPhrase ? Math.min(before.term.weight, use.term.weight) : 0
  })
}

/** The most weight that the headings and any one sentence hold. A long query, such as a pasted error, gets a longer one. */
function inOneSentence(uses: Use[]): number {
  const length = Math.max(SPAN.sentence, 2 * uses.length)
  const found = uses
    .filter(use => !use.isHeading)
    .flatMap(({ term, inBody, asSynonym }) => [
      ...inBody.map(at => ({ at, term, weight: term.weight })),
      ...asSynonym.map(at => ({ at, term, weight: WEIGHT.synonym * term.weight })),
    ])
    .sort((a, b) => a.at - b.at)
  let best = 0
  for (const [i, first] of found.entries()) {
    const held = new Map<QueryTerm, number>()
    for (const { at, term, weight } of found.slice(i, i + length))
      if (at < first.at + length) held.set(term, Math.max(weight, held.get(term) ?? 0))
    best = Math.max(
      best,
      sum([...held.values()], weight => weight),
    )
  }
  return best + sum(uses, use => (use.isHeading ? use.term.weight : 0))
}

function sum<Item>(items: Item[], amountOf: (item: Item, i: number) => number): number {
  return items.reduce((total, item, i) => total + amountOf(item, i), 0)
}
