import { termsIn, termsOf, type Word, wordsOf } from '../../analysis/terms.ts'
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
  /** How much it tells: more for a rare term, and less for a mere part of an identifier. */
  weight: number
  /** A product, an acronym or an identifier. People misremember words, but seldom a name. */
  isName: boolean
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

export function queryTermsOf(text: string, corpus: Corpus): QueryTerm[] {
  const query = text.slice(0, LONGEST_QUERY)
  const words = wordsOf(query)
  // A word that nothing holds weighs no more than the rarest that is there, so it cannot veto the others.
  const rarity = (documents: number): number => Math.log(1 + (corpus.size + PRIOR) / (Math.max(1, documents) + 1))
  const isMixed = words.some(word => word.isUnspaced)
  const terms = new Map<string, QueryTerm>()
  for (const word of words) {
    const own = termsIn(word.text)
    const whole = word.isUnspaced ? wholeWordsIn(word.text) : undefined
    for (const [i, term] of own.entries()) {
      const documents = corpus.documentsWith(term)
      // A pair of characters that nothing holds, and that is no word, only straddles two.
      if (terms.has(term) || (whole && documents === 0 && !whole.has(term))) continue
      const isPart = !word.isUnspaced && i > 0
      terms.set(term, {
        term,
        documents,
        weight: rarity(documents) * (isPart ? 1 / (own.length - 1) : whole && !whole.has(term) ? 0.5 : 1),
        isName: !isPart && !word.isUnspaced && (isMixed || looksLikeName(word, query)),
        isUnspaced: word.isUnspaced,
        synonyms: own.length === 1 ? synonymsOf(term) : [],
      })
    }
  }
  for (const term of fileTermsOf(query)) {
    const documents = corpus.documentsWith(term)
    if (documents > 0)
      terms.set(term, { term, documents, weight: rarity(documents), isName: true, isUnspaced: false, synonyms: [] })
  }
  return [...terms.values()]
}

export function documentOf({ title, names, body }: SearchText): Document {
  const files = new Set([title, names, body].flatMap(fileTermsOf))
  return { title: termsOf(title), names: [...termsOf(names), ...files], body: termsOf(body) }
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

function wholeWordsIn(run: string): Set<string> {
  const segments = new Intl.Segmenter('zh', { granularity: 'word' }).segment(run)
  return new Set(
    [...segments]
      .filter(({ segment }) => segment.length > 1 || segment === run)
      .flatMap(({ segment }) => termsIn(segment)),
  )
}
