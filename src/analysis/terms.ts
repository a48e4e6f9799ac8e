import { stemmer } from 'stemmer'

/** Search terms: stemmed words, the parts of identifiers and paths, and pairs of Chinese, Japanese or Korean characters. */

const STOP_WORDS = new Set(
  `a about after all also am an and any are as at be been before but by can could did do does for from had has have how
  i if in into is it its just me my no not of on or our please should so some than that the their them then there these
  they this to us was we were what when where which who why will with would you your
  s t d ll ve re didn doesn don isn wasn weren aren hasn haven won couldn wouldn shouldn
  一下 一个 这个 那个 什么 怎么 如何 帮我 请问 我们 可以 为什 那次 之前 上次 的 了 吗`.split(/\s+/),
)
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}`
const ASCII_RUNS = /\w+/g
const LONGEST_WORD = 60
const MOST_REMEMBERED = 50_000

/** The terms of the words that were met before, as most are. Whoever reads many texts keeps one. */
export type KnownWords = Map<string, string[]>

export interface Word {
  text: string
  at: number
  /** Whether it is a run of a script that has no spaces, which may hold many words. */
  isUnspaced: boolean
}

export function wordsOf(text: string): Word[] {
  return Array.from(text.matchAll(runsFor(text)), match => ({
    text: match[0],
    at: match.index,
    isUnspaced: !!match[1],
  }))
}

export function termsOf(text: string, known: KnownWords = new Map()): string[] {
  if (known.size >= MOST_REMEMBERED) known.clear()
  const terms: string[] = []
  for (const word of text.match(runsFor(text)) ?? []) {
    let own = known.get(word)
    if (!own) {
      own = termsIn(word)
      if (word.length <= LONGEST_WORD) known.set(word, own)
    }
    for (const term of own) terms.push(term)
  }
  return terms
}

/** An identifier gives itself first, and then its parts. */
export function termsIn(word: string): string[] {
  const plain = word.normalize('NFKC')
  return (isUnspaced(plain) ? pairsOf([...plain]) : partsOf(plain)).filter(term => !STOP_WORDS.has(term))
}

export function isUnspaced(term: string): boolean {
  return term.charCodeAt(0) > 0x10ff && !!wordsOf(term)[0]?.isUnspaced
}

/** Arrows, dashes and emoji are no reason for the slower pattern. */
function runsFor(text: string): RegExp {
  if (!/[\u00c0-\u1fff\u2e80-\ud7ff\ud840-\ud87f\uf900-\ufdff\uff10-\uffdc]/.test(text)) return ASCII_RUNS
  return new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}_])+`, 'gu')
}

function pairsOf(characters: string[]): string[] {
  return characters.length === 1 ? characters : characters.slice(1).map((second, i) => characters[i] + second)
}

function partsOf(word: string): string[] {
  if (word.length > LONGEST_WORD) return []
  const parts = word.split(/_+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/).filter(Boolean)
  return (parts.length > 1 ? [parts.join(''), ...parts] : parts)
    .map(part => part.toLowerCase())
    .filter(part => !STOP_WORDS.has(part))
    .map(stemmer)
}

/** The share of two sets that they have in common. */
export function overlap<Item>(a: ReadonlySet<Item>, b: ReadonlySet<Item>): number {
  const shared = a.intersection(b).size
  return shared === 0 ? 0 : shared / (a.size + b.size - shared)
}
