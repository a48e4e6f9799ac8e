import { oneLine, printable } from '../../base/text.ts'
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
export function patchedIndex(text: string, newest: TraceLine, replaced: string[], tasks: number): string | undefined {
  if (!text.startsWith(HEAD)) return undefined
  const old = new RegExp(`^- \\[(?:${replaced.join('|')})\\].*\\n`, 'gm')
  const rows = rowOf(newest) + text.slice(HEAD.length).replace(old, '')
  // Every line counts, so that a stray one leads to a rewrite.
  let listed = rows.split('\n').length - 1
  for (const [, mergeCount] of rows.matchAll(/^- \S+ \w+ ×(\d+) /gm)) listed += Number(mergeCount) - 1
  return listed === tasks ? HEAD + rows : undefined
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
