import { type KnownWords, termsOf } from '../../analysis/terms.ts'

/** What a record can be found by. */
export interface SearchText {
  title: string
  /** Files, symbols and commands. */
  names: string
  body: string
  /** For a task: when it gave its answer or made its change, 0 if it did neither, and `GAVE_UP` if it said so. */
  answered?: number | undefined
}

export type Document = Record<'title' | 'names' | 'body', string[]> & Pick<SearchText, 'answered'>

export const GAVE_UP = -1
/** Characters that are words of grammar. */
export const PARTICLE =
  /^[的地得了着过吗呢吧啊呀是在有和与或把被给让对从到向为用以就都也还又再才只很太更最不没别会要怎什想做去来上下里中这那个些我你他它们谁啥哪么一两次]$/
/** A version or an address. Its numbers say nothing out of their order. */
export const DOTTED = /(?<![\d.])\d{1,9}(?:\.\d{1,9}){1,3}/g
const FILE_NAME = /(?<![\w-])[\w-]{1,60}\.[a-z]{1,5}\b/g

export function documentOf({ title, names, body, answered }: SearchText, known: KnownWords): Document {
  // Many a Chinese word is one character, which no pair matches.
  const characters = [...new Set(body.match(/[\u4e00-\u9fff]/g))].filter(character => !PARTICLE.test(character))
  return {
    title: termsOf(title, known),
    names: [...termsOf(names, known), ...new Set([title, names, body].flatMap(wholeTermsOf))],
    body: [...termsOf(body, known), ...characters],
    answered,
  }
}

/** Each file's name and each version as one term, since the parts of `a.ts` say nothing. 5.4.3 is also 5.4. */
export function wholeTermsOf(text: string): string[] {
  const versions = (text.match(DOTTED) ?? []).flatMap(version => [version, version.split('.', 2).join('.')])
  return [...(text.match(FILE_NAME) ?? []), ...versions].map(asOneTerm)
}

/** The index splits at all but letters and digits. */
export function asOneTerm(name: string): string {
  return `0${name.toLowerCase().replace(/[^a-z\d]/g, '0x')}`
}
