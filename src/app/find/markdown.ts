/** The parts of which summaries of a task, a session and a branch are made. */

import { clip, listed } from '../../base/text.ts'
import type { Check, Summary } from '../../evidence/summaries/record.ts'

const LONGEST_ENTRY = 140
const LINK = /(?<!!)\[([^[\]]{1,300})\]\((https?:[^\s()]{1,500})\)/g

/** One labelled line; none where there is nothing to list. */
export function field(label: string, items: string[], most = 6, separator = ', '): string[] {
  return items.length > 0 ? [`- **${label}:** ${listed(items, most, separator)}`] : []
}

export function asCode(text: string): string {
  return text.includes('`') ? `\`\` ${text.replace(/`{2,}/g, '`')} \`\`` : `\`${text}\``
}

export function asEntry(text: string): string {
  return asCode(clip(text, LONGEST_ENTRY))
}

/** A code span, or else what would open a tag, an image or a link, or would escape the next character. */
const MARKUP = /(?<!`)(`+)(?!`).{1,500}?(?<!`)\1(?!`)|<|\[(?=[^\]]{0,500}\][([:])|\\(?=[^\w\s])/g

/** Prose that opens no tag, link or image. Its code spans stay as they are. */
export function asProse(text: string): string {
  return text.replace(MARKUP, match => (match.length > 1 ? match : `\\${match}`))
}

export function fileEntry({ path, op, symbols }: Summary['files'][number]): string {
  const notes = op === 'update' ? symbols.slice(0, 3) : [op === 'create' ? 'new' : 'deleted']
  return notes.length > 0 ? `${asCode(path)} (${notes.join(', ')})` : asCode(path)
}

export function commitEntry({ id, subject }: Summary['commits'][number]): string {
  return `${id.slice(0, 9)} ${asProse(subject)}`
}

export function checkEntry({ command, state, error }: Check): string {
  if (state === 'red') return `${asEntry(command)} is red${error ? `: ${asEntry(error)}` : ''}`
  return `${asEntry(command)} ${state === 'green' ? 'passed' : 'passed, but was not run after the last edit'}`
}

/** The start of a message as a block quote, cut at a line's end where it can be. Its headings become bold lines. */
export function quoted(message: string, longest: number, mostLines = Number.POSITIVE_INFINITY): string[] {
  const lines: string[] = []
  let [room, inFence] = [longest, false]
  for (const line of message.split('\n').map(raw => raw.trimEnd())) {
    if (/^[-─_*]{3,}$/.test(line) || (!line && !lines.at(-1))) continue
    if (lines.length >= mostLines || (line.length > room && room < longest / 2)) {
      while (lines.length > 1 && /^(?:\*\*.*\*\*|.*:|)$/.test(lines.at(-1) ?? '')) lines.pop()
      lines.push(...(inFence ? ['…', '```'] : ['…']))
      break
    }
    const isFence = line.trimStart().startsWith('```')
    const shown = clip(line, room)
    lines.push(
      inFence || isFence ? shown : asProse(shown.replace(LINK, '$1 ($2)')).replace(/^#+ \**(.*?)\**$/, '**$1**'),
    )
    if (isFence) inFence = !inFence
    room -= line.length + 1
  }
  return lines.map(line => `> ${line}`.trimEnd())
}
