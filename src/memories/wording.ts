import type { Expectation, HintKind } from './repairs/followed.ts'
import { clip, printable } from '../base/text.ts'

export interface Hint {
  kind: HintKind
  /** The whole block, with its tags. */
  text: string
  /** What it tells of. Nothing is told twice while the model can still see it. */
  topics: string[]
  command?: string
  files?: string[]
  expectations?: Expectation[]
}

export const TAGS: Record<HintKind, string> = {
  facts: 'tmem_env_facts',
  repair: 'tmem_repair',
  recall: 'tmem_recall',
  cochange: 'tmem_cochange_hint',
  'known-failure': 'tmem_known_failure',
  'compacted-index': 'tmem_compacted_index',
}

export interface Wording {
  /** Always given. */
  head: string[]
  /** Given from the top for as long as there is room. */
  body?: string[]
  /** Stands for the body's lines that had no room. */
  more?: string
  foot?: string[]
}

/** One tagged block of at most `room` characters; nothing if what must be said does not fit. */
export function block(kind: HintKind, { head, body = [], more, foot = [] }: Wording, room: number): string | undefined {
  const wrap = (lines: string[]): string =>
    [`<${TAGS[kind]}>`, ...[...head, ...lines, ...foot].map(asText), `</${TAGS[kind]}>`].join('\n')
  for (let count = Math.min(body.length, room); count >= Math.min(1, body.length); count--) {
    const text = wrap([...body.slice(0, count), ...(more && count < body.length ? [more] : [])])
    if (text.length <= room) return text
  }
  return undefined
}

/** Stored text cannot close a block or open another. */
export function asText(text: string): string {
  return printable(text).replace(/<(?=\s?\/?\s?tmem_)/gi, '‹')
}

export function code(text: string, longest = 160): string {
  return `\`${clip(text, longest)}\``
}

export function where(folder: string): string {
  return folder === '' ? 'in the repository root' : `in ${folder}`
}
