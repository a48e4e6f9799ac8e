import { type Blanks, type BlanksOf, type Catalogue, filled } from './messages.ts'

/** What the lower layers say to a person, and the tab shows in its own language. Hints store these ids. */
export const PHRASES = {
  whyEdited: ['The task edited {files}.', '任务编辑了 {files}。'],
  noFolder: ['DSH knows no folder for this session.', 'DSH 不知道这个会话的工作目录。'],
  lost: [
    'The connection to DSH is lost. Check that it is still running.',
    '与 DSH 的连接已断开，请检查它是否仍在运行。',
  ],
  unserved: [
    'DSH does not pass this tab’s requests on to tmem. Hints work without it, and “tmem report” shows the memory.',
    'DSH 没有把此标签页的请求转给 tmem。提示不受影响，可用“tmem report”查看记忆。',
  ],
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
