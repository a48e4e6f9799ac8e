import { termsIn, type Word, wordsOf } from '../../analysis/terms.ts'
import { asOneTerm, DOTTED, PARTICLE, wholeTermsOf } from './document.ts'
import { LOOSE_TERMS } from './loose-words.ts'
import { synonymsOf } from './synonyms.ts'

export type { SearchText } from './document.ts'

export interface QueryTerm {
  term: string
  /** The terms of the index that count as this one: itself, or the names that it is the start of. */
  forms: string[]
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
  termsStarting?(start: string): string[]
}

const LONGEST_QUERY = 4000
/** Rarity is judged as if there were this many more documents, so that a small memory does not call every word rare. */
const PRIOR = 4
const WEIGHT_OF_A_LOOSE_WORD = 0.3
/** People seldom misremember a product or an identifier, and most often a verb. */
const NEED = { name: 3, word: 1, verb: 0.5 }
const START = { shortest: 4, mostForms: 20, shortestStem: 7, longestEnding: 5 }

export function queryTermsOf(text: string, corpus: Corpus): QueryTerm[] {
  const query = text.slice(0, LONGEST_QUERY)
  const words = wordsOf(query.replace(new RegExp(`\\bv?${DOTTED.source}`, 'gi'), match => ' '.repeat(match.length)))
  // A word that nothing holds weighs no more than the rarest that is there, so it cannot veto the others.
  const rarity = (documents: number): number => Math.log(1 + (corpus.size + PRIOR) / (Math.max(1, documents) + 1))
  const isMixed = words.some(word => word.isUnspaced)
  const terms = new Map<string, QueryTerm>()
  const addName = (term: string, forms = [term]): void => {
    const documents = forms.reduce((sum, form) => sum + corpus.documentsWith(form), 0)
    const weight = rarity(documents)
    terms.set(term, { term, forms, documents, weight, need: NEED.name, isUnspaced: false, synonyms: [] })
  }
  for (const word of words) {
    const whole = word.isUnspaced ? wholeWordsIn(word.text) : undefined
    const own = [...termsIn(word.text), ...[...(whole ?? [])].filter(term => term.length === 1)]
    const isName = !whole && (isMixed || looksLikeName(word, query))
    const [first] = own
    const forms = first && !whole && (isName || words.length === 1) ? completionsOf(first, corpus) : []
    if (first && forms.length > 0) addName(first, forms)
    for (const [i, term] of forms.length > 0 ? [] : own.entries()) {
      const documents = corpus.documentsWith(term)
      // A pair of characters that nothing holds, and that is no word, only straddles two.
      if (terms.has(term) || (whole && documents === 0 && !whole.has(term))) continue
      const isPart = !word.isUnspaced && i > 0
      const share = isPart ? 1 / (own.length - 1) : whole && (term.length === 1 || !whole.has(term)) ? 0.5 : 1
      const isVague = (isPart || !isName) && LOOSE_TERMS.has(term)
      const isVerb = isVague || term.length === 1 || /(?:ed|ing|ly)$/.test(word.text)
      terms.set(term, {
        term,
        forms: [term],
        documents,
        weight: rarity(documents) * share * (isVague ? WEIGHT_OF_A_LOOSE_WORD : 1),
        need: isName && !isPart ? NEED.name : isVerb ? NEED.verb : NEED.word,
        isUnspaced: word.isUnspaced,
        synonyms: own.length === 1 || whole ? synonymsOf(term) : [],
      })
    }
  }
  for (const term of wholeTermsOf(query.replace(DOTTED, ''))) if (corpus.documentsWith(term) > 0) addName(term)
  for (const version of query.match(DOTTED) ?? []) addName(asOneTerm(version))
  return [...terms.values()]
}

/** For a name that nothing holds. The index may have less of it than the query: a stem, or a commit's short id. */
function completionsOf(term: string, corpus: Corpus): string[] {
  if (term.length < START.shortest || corpus.documentsWith(term) > 0) return []
  const longer = corpus.termsStarting?.(term).slice(0, START.mostForms) ?? []
  if (longer.length > 0) return longer
  const least = Math.max(START.shortestStem, /^[\da-f]+$/.test(term) ? 0 : term.length - START.longestEnding)
  const starts = Array.from({ length: term.length - least }, (_, cut) => term.slice(0, -cut - 1))
  return starts.filter(start => corpus.documentsWith(start) > 0).slice(0, 1)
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
      const kept = [...segment].filter(character => !PARTICLE.test(character))
      return kept.length === segment.length || LOOSE_TERMS.has(segment) ? termsIn(segment) : kept
    }),
  )
}
