import { type Blanks, type BlanksOf, type Catalogue, filled } from './messages.ts'

/** What the lower layers say to a person, and the tab shows in its own language. Hints store these ids. */
export const PHRASES = {
  whyEdited: ['The task edited {files}.', '任务编辑了 {files}。'],
} as const satisfies Catalogue

export type PhraseId = keyof typeof PHRASES

export interface Phrase {
  id: PhraseId
  blanks?: Blanks
}

/** Plain text is shown as it is, in any language: an older release stored English, and so do other programs' faults. */
export type Sentence = Phrase | string

export function phrase<Id extends PhraseId>(id: Id, ...[blanks]: BlanksOf<(typeof PHRASES)[Id]>): Phrase {
  return { id, ...(blanks && { blanks }) }
}

export function english(sentence: Sentence): string {
  return typeof sentence === 'string' ? sentence : filled(PHRASES[sentence.id][0], sentence.blanks)
}
