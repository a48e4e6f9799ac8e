/** Keys and tokens are long words. Finding those first spares the patterns nearly all ordinary text. */

const SHORTEST = 20
const WORD_CHARACTER = /[\w.+/=:@-]/
const IN_WORD = Uint8Array.from({ length: 128 }, (_, code) => Number(WORD_CHARACTER.test(String.fromCharCode(code))))

export function longWordsIn(text: string): string[] {
  const words: string[] = []
  // Every long word covers one of the places that are tried, so the rest need no look.
  for (let at = SHORTEST - 1; at < text.length; at += SHORTEST) {
    let start = at
    let end = at
    while (end < text.length && IN_WORD[text.charCodeAt(end)] === 1) end++
    if (end === at) continue
    while (start > 0 && IN_WORD[text.charCodeAt(start - 1)] === 1) start--
    if (end - start >= SHORTEST) words.push(text.slice(start, end))
    at = end
  }
  return words
}
