import { diffLines, parsePatch, type StructuredPatch } from 'diff'
import type { FileChange, Hunk } from '../sessions/types.ts'

/** Past this many changed lines two texts count as unrelated, which keeps the comparison near linear. */
const MOST_DIFFERENCES = 1000

/** The changes in a unified diff, without its context lines. Text that is no diff holds none. */
export function parsePatchText(patch: string): FileChange[] {
  let files: StructuredPatch[]
  try {
    files = parsePatch(patch)
  } catch {
    return []
  }
  return files.flatMap(({ oldFileName = '', newFileName = '', hunks }) => {
    const op = oldFileName === '/dev/null' ? 'create' : newFileName === '/dev/null' ? 'delete' : 'update'
    const path = (op === 'delete' ? oldFileName : newFileName).replace(/^[ab]\//, '')
    const side = (lines: string[], sign: string): string =>
      lines.flatMap(line => (line.startsWith(sign) ? [line.slice(1)] : [])).join('\n')
    const changed = hunks.map(({ lines }) => ({ oldText: side(lines, '-'), newText: side(lines, '+') }))
    return path ? [{ path, op, hunks: changed }] : []
  })
}

export interface PlacedHunk extends Hunk {
  /** Where the new text starts, from 1. */
  line: number
}

/** The runs of lines that differ, with no context, as `git diff -U0` gives them. */
export function hunksBetween(before: string, after: string): PlacedHunk[] {
  const parts = diffLines(before, after, {
    stripTrailingCr: true,
    ignoreNewlineAtEof: true,
    maxEditLength: MOST_DIFFERENCES,
  })
  if (!parts) return [{ oldText: before, newText: after, line: 1 }]
  const hunks: PlacedHunk[] = []
  let open: PlacedHunk | undefined
  let line = 1
  for (const { added, removed, value, count } of parts) {
    if (added || removed) {
      if (!open) {
        open = { oldText: '', newText: '', line }
        hunks.push(open)
      }
      open[added ? 'newText' : 'oldText'] = value.replace(/\n$/, '')
    } else open = undefined
    if (!removed) line += count
  }
  return hunks
}

/** The lines of a text with their spacing taken out, for comparing code whatever its layout. */
export function bareLines(text: string): string[] {
  return text.split('\n').map(bare).filter(Boolean)
}

export function bare(text: string): string {
  return text.replace(/\s+/g, '')
}

/** The lines that hunks put in and take out, net of the context that they repeat. */
export function changedLines(hunks: Hunk[]): { added: string[]; removed: string[] } {
  const before = new Set(hunks.flatMap(hunk => bareLines(hunk.oldText)))
  const after = new Set(hunks.flatMap(hunk => bareLines(hunk.newText)))
  return { added: [...after.difference(before)], removed: [...before.difference(after)] }
}
