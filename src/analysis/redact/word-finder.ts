/** Finds any of many words in one pass, in any case. A pattern that lists them is about five times slower. */
export class WordFinder {
  /** By the low five bits of their first three characters, which both cases share. */
  readonly #words = new Map<number, string[]>()
  readonly #isStart = new Uint8Array(0x8000)
  readonly #scratch = Buffer.allocUnsafe(0x10000)

  /** Each is in lower case, and has two characters or more. */
  constructor(words: string[]) {
    for (const word of new Set(words)) {
      const start = ((word.charCodeAt(0) & 31) << 10) | ((word.charCodeAt(1) & 31) << 5)
      for (const third of word.length > 2 ? [word.charCodeAt(2) & 31] : Array(32).keys()) {
        this.#words.set(start | third, [...(this.#words.get(start | third) ?? []), word])
        this.#isStart[start | third] = 1
      }
    }
  }

  /** In their order in the text. They may overlap. */
  in(text: string): { word: string; at: number }[] {
    const found = []
    // Each character's low byte, which is read several times faster than the character.
    const bytes = text.length < this.#scratch.length ? this.#scratch : Buffer.allocUnsafe(text.length + 1)
    const length = bytes.write(text, 'latin1')
    const isStart = this.#isStart
    for (let i = 0, gram = 0; i <= length; i++) {
      gram = ((gram << 5) | ((bytes[i] as number) & 31)) & 0x7fff
      if (isStart[gram] === 0 || i < 2) continue
      for (const word of this.#words.get(gram) as string[]) {
        const end = i - 2 + word.length
        const endsAlike = end <= length && (((bytes[end - 1] as number) ^ word.charCodeAt(word.length - 1)) & 31) === 0
        if (endsAlike && text.slice(i - 2, end).toLowerCase() === word) found.push({ word, at: i - 2 })
      }
    }
    return found
  }
}
