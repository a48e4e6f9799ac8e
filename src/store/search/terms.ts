import { termsIn, termsOf, type Word, wordsOf } from '../../analysis/terms.ts'
import { isLoose, isParticle } from './loose-words.ts'
import { synonymsOf } from './synonyms.ts'

/** What a record can be found by. */
export interface SearchText {
  title: string
  /** Files, symbols and commands. */
  names: string
  body: string
}

export type Document = Record<keyof SearchText, string[]>

export interface QueryTerm {
  term: string
  /** How many documents hold it. */
  documents: number
  /** How much it tells: more for a rare term, and less for a loose word or a mere part of an identifier. */
  weight: number
  /** How much its absence counts against a document. */
  need: number
  isUnspaced: boolean
  synonyms: string[]
}

export interface Corpus {
  size: number
  documentsWith(term: string): number
}

const LONGEST_QUERY = 4000
/** Rarity is judged as if there were this many more documents, so that a small memory does not call every word rare. */
const PRIOR = 4
const WEIGHT_OF_A_LOOSE_WORD = 0.3
/** People seldom misremember a product or an identifier, and most often a verb. */
const NEED = { name: 3, word: 1, verb: 0.5 }

export function queryTermsOf(text: string, corpus: Corpus): QueryTerm[] {
  const query = text.slice(0, LONGEST_QUERY)
  const words = wordsOf(query)
  // A word that nothing holds weighs no more than the rarest that is there, so it cannot veto the others.
  const rarity = (documents: number): number => Math.log(1 + (corpus.size + PRIOR) / (Math.max(1, documents) + 1))
  const isMixed = words.some(word => word.isUnspaced)
  const terms = new Map<string, QueryTerm>()
  for (const word of words) {
    const whole = word.isUnspaced ? wholeWordsIn(word.text) : undefined
    const own = [...termsIn(word.text), ...[...(whole ?? [])].filter(term => term.length === 1)]
    for (const [i, term] of own.entries()) {
      const documents = corpus.documentsWith(term)
      // A pair of characters that nothing holds, and that is no word, only straddles two.
      if (terms.has(term) || (whole && documents === 0 && !whole.has(term))) continue
      const isPart = !word.isUnspaced && i > 0
      const isName = !isPart && !word.isUnspaced && (isMixed || looksLikeName(word, query))
      const share = isPart ? 1 / (own.length - 1) : whole && (term.length === 1 || !whole.has(term)) ? 0.5 : 1
      const isVague = !isName && isLoose(term)
      terms.set(term, {
        term,
        documents,
        weight: rarity(documents) * share * (isVague ? WEIGHT_OF_A_LOOSE_WORD : 1),
        need: isName
          ? NEED.name
          : isVague || term.length === 1 || /(?:ed|ing|ly)$/.test(word.text)
            ? NEED.verb
            : NEED.word,
        isUnspaced: word.isUnspaced,
        synonyms: own.length === 1 || whole ? synonymsOf(term) : [],
      })
    }
  }
  for (const term of fileTermsOf(query)) {
    const documents = corpus.documentsWith(term)
    if (documents > 0)
      terms.set(term, { term, documents, weight: rarity(documents), need: NEED.name, isUnspaced: false, synonyms: [] })
  }
  return [...terms.values()]
}

export function documentOf({ title, names, body }: SearchText): Document {
  const files = new Set([title, names, body].flatMap(fileTermsOf))
  return {
    title: termsOf(title),
    names: [...termsOf(names), ...files],
    body: [...termsOf(body), ...charactersOf(body)],
  }
}

/** Many a Chinese word is one character, which no pair matches. */
function charactersOf(text: string): string[] {
  return [...new Set(text.match(/[\u4e00-\u9fff]/g))].filter(character => !isParticle(character))
}

/** A file's whole name is one term too, since the parts of `a.ts` say nothing. */
function fileTermsOf(text: string): string[] {
  return (text.match(/(?<![\w-])[\w-]{1,60}\.[a-z]{1,5}\b/g) ?? []).map(
    name => `0${name.toLowerCase().replace(/[^a-z\d]/g, '0')}`,
  )
}

function looksLikeName({ text, at }: Word, query: string): boolean {
  const startsSentence = /(?:^|[.:?!\n])[\s"'`]*$/.test(query.slice(Math.max(0, at - 5), at))
  return /.\p{Lu}|\p{L}\d|_/u.test(text) || (/^\p{Lu}./u.test(text) && !startsSentence)
}

/** The segmenter joins a particle to its verb, as in 换过, and then the verb alone counts. */
function wholeWordsIn(run: string): Set<string> {
  const segments = new Intl.Segmenter('zh', { granularity: 'word' }).segment(run)
  return new Set(
    [...segments].flatMap(({ segment }) => {
      const kept = [...segment].filter(character => !isParticle(character))
      return kept.length === segment.length || isLoose(segment) ? termsIn(segment) : kept
    }),
  )
}
