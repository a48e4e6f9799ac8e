import { clip, printable } from '../base/text.ts'

/** Every hint is worded as a record of what happened, not as an order. */

export const LONGEST_LINE = 200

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
export function block(tag: string, { head, body = [], more, foot = [] }: Wording, room: number): string | undefined {
  const wrap = (lines: string[]): string =>
    [`<${tag}>`, ...[...head, ...lines, ...foot].map(asText), `</${tag}>`].join('\n')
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
  const shown = clip(text, longest)
  return shown.includes('`') ? `\`\` ${shown} \`\`` : `\`${shown}\``
}

export function where(folder: string): string {
  return folder === '' ? 'in the repository root' : `in ${folder}`
}

/** By a short id that `tmem_expand` opens. */
export function sessionNamed(id: string): string {
  return `session ${id.replace(/^session-/, '').slice(0, 8)}`
}
