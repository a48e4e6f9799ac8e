import type { Diagnostic } from '../../analysis/output/types.ts'
import { bare, changedLines, hunksBetween } from '../../analysis/patch.ts'
import { isProse } from '../../analysis/paths.ts'
import type { Edit } from '../../analysis/task/timeline.ts'
import type { Hunk } from '../../sessions/types.ts'
import { silencersIn } from './silencing.ts'

const COMMENT = /^\s*(?:\/\/|\/\*|\*(?:\/| |$)|#(?: |$)|$)/
/** A comment that a checker reads: `@return list<Row>`. */
const ANNOTATION = /^[\s/*#]+(?:@\w|type: )/
const IS_ABOUT_COMMENTS = /comment|doc|todo|spell|too long|line.length/i

/** One run of changed lines, within the text that an edit replaced. */
export interface Block extends Hunk {
  /** That text's lines, and which of them the block replaces. */
  around: string[]
  start: number
  length: number
}

/** A hundred findings may ask about the same hunks. */
export type KnownBlocks = Map<Hunk, Block[]>

/** What these edits of one file changed and did not change again, without the comments that they wrote in passing. */
export function standingBlocks(edits: Edit[], { rule, message, file }: Diagnostic, known: KnownBlocks): Block[] {
  const keepsComments = isProse(file) || IS_ABOUT_COMMENTS.test(`${rule} ${message}`)
  const code = (text: string): string =>
    keepsComments
      ? text
      : linesOf(text)
          .filter(line => !COMMENT.test(line) || ANNOTATION.test(line) || silencersIn(line))
          .join('\n')
  const replacedLater = new Set<string>()
  const standing: Block[] = []
  for (const { by, approximate, op, hunks } of edits.toReversed()) {
    // A formatter's changes need no hint, and a file written anew shows no old text.
    if (by === 'command' || approximate) continue
    const blocks = hunks.filter(hunk => op === 'update' || hunk.oldText).flatMap(hunk => blocksOf(hunk, known))
    const own = blocks
      .map(block => ({ ...block, oldText: code(block.oldText), newText: code(block.newText) }))
      .filter(block => bare(block.oldText) !== bare(block.newText))
    standing.unshift(
      ...own.filter(block => !changedLines([block]).added.some(line => line.length > 8 && replacedLater.has(line))),
    )
    for (const line of changedLines(own).removed) replacedLater.add(line)
  }
  return standing
}

function blocksOf(hunk: Hunk, known: KnownBlocks): Block[] {
  if (known.has(hunk)) return known.get(hunk) ?? []
  const around = linesOf(hunk.oldText)
  let growth = 0
  const blocks = hunksBetween(hunk.oldText, hunk.newText).map(({ line, oldText, newText }) => {
    const { length } = linesOf(oldText)
    const start = line - 1 - growth
    growth += linesOf(newText).length - length
    return { oldText, newText, around, start, length }
  })
  known.set(hunk, blocks)
  return blocks
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.split(/\r?\n/)
}
