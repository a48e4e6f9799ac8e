/** Search terms: words, the parts of identifiers and paths, and pairs of Chinese, Japanese or Korean characters. */

const STOP_WORDS = new Set(
  `a about after all also am an and any are as at be been before but by can could did do does for from had has have how
  i if in into is it its just me my no not of on or our please should so some than that the their them then there these
  they this to us was we were what when where which who why will with would you your
  一下 一个 这个 那个 什么 怎么 如何 帮我 请问 我们 可以 的 了 吗`.split(/\s+/),
)
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}`
const RUNS = new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{N}_])+`, 'gu')
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'u')
const ASCII_RUNS = /\w+/g
const LONGEST_WORD = 60

export function termsOf(text: string): string[] {
  const terms: string[] = []
  const isAscii = /^[\0-\x7f]*$/.test(text)
  for (const [run, unspaced] of isAscii ? text.matchAll(ASCII_RUNS) : text.normalize('NFKC').matchAll(RUNS)) {
    if (unspaced) terms.push(...pairsOf([...unspaced]))
    else if (run.length <= LONGEST_WORD) terms.push(...partsOf(run))
  }
  return terms.filter(term => term !== '' && !STOP_WORDS.has(term))
}

export function isUnspaced(term: string): boolean {
  return STARTS_UNSPACED.test(term)
}

function pairsOf(characters: string[]): string[] {
  return characters.length === 1 ? characters : characters.slice(1).map((second, i) => characters[i] + second)
}

function partsOf(word: string): string[] {
  const parts = word.split(/_+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/).filter(Boolean)
  return (parts.length > 1 ? [parts.join(''), ...parts] : parts).map(part => stem(part.toLowerCase()))
}

/** Just enough for `parse`, `parses`, `parsed` and `parsing` to meet. */
function stem(word: string): string {
  if (word.length < 4 || STOP_WORDS.has(word)) return word
  return word
    .replace(/ie[sd]$/, 'y')
    .replace(/(?<=...)(?:ing|ed|(?<![su])s)$/, '')
    .replace(/(?<=...)e$/, '')
}

/** The share of two sets that they have in common. */
export function overlap<Item>(a: ReadonlySet<Item>, b: ReadonlySet<Item>): number {
  const shared = a.intersection(b).size
  return shared === 0 ? 0 : shared / (a.size + b.size - shared)
}
