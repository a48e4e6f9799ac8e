import { oneLine, printable } from '../text.ts'
import type { TraceLine } from './traces.ts'

/** The text of MEMORIES.md: a line a trace, newest first. */

const HEAD = '# Memories\n\ntmem rewrites this index of the traces, newest first.\n\n'
const FILES_SHOWN = 4

export function indexOf(lines: TraceLine[]): string {
  return HEAD + lines.map(rowOf).join('')
}

/**
 * The index with `newest` on top, in place of the lines of `replaced`. Nothing where that does not come to `tasks`
 * tasks in all, since then something else has changed too.
 */
export function patchedIndex(index: Buffer, newest: TraceLine, replaced: string[], tasks: number): Buffer | undefined {
  // A character a byte, since decoding a large index would be most of the work.
  const text = index.toString('latin1')
  if (!text.startsWith(HEAD)) return undefined
  const old = new RegExp(`^- \\[(?:${replaced.join('|')})\\].*\\n`, 'gm')
  const rest = text.slice(HEAD.length).replace(old, '')
  const merged = rest.matchAll(/\.json\) \w+ \xC3\x97(\d+) /g).reduce((sum, [, count]) => sum + Number(count) - 1, 0)
  const isWhole = newest.mergeCount + merged + rest.split('\n').length - 1 === tasks
  return isWhole ? Buffer.concat([Buffer.from(HEAD + rowOf(newest)), Buffer.from(rest, 'latin1')]) : undefined
}

function rowOf({ id, intent, files, mergeCount, status }: TraceLine): string {
  const more = files.length > FILES_SHOWN ? ` and ${files.length - FILES_SHOWN} more` : ''
  const text = asMarkdownText(`${intent}: ${files.slice(0, FILES_SHOWN).join(', ')}${more}`)
  return `- [${id}](traces/${id}.json) ${status}${mergeCount > 1 ? ` ×${mergeCount}` : ''} ${text}\n`
}

function asMarkdownText(text: string): string {
  const plain = /^[ -~]*$/.test(text) ? text : oneLine(printable(text))
  return plain.replace(/[\\<[\]]/g, '\\$&')
}
