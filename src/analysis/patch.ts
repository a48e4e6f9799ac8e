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
  const { head, tail } = sameEnds(before, after)
  const [oldText, newText] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)]
  let line = 1
  for (let at = before.indexOf('\n'); at >= 0 && at < head; at = before.indexOf('\n', at + 1)) line++
  const parts = diffLines(oldText, newText, {
    stripTrailingCr: true,
    ignoreNewlineAtEof: true,
    maxEditLength: MOST_DIFFERENCES,
  })
  if (!parts) return [{ oldText, newText, line }]
  const hunks: PlacedHunk[] = []
  let open: PlacedHunk | undefined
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

/** The lengths of the whole lines that two texts start with, and end with. Comparing them again would be slow. */
function sameEnds(a: string, b: string): { head: number; tail: number } {
  const most = Math.min(a.length, b.length)
  let [head, tail] = [0, 0]
  while (head < most && a.charCodeAt(head) === b.charCodeAt(head)) head++
  head = head === 0 ? 0 : a.lastIndexOf('\n', head - 1) + 1
  while (tail < most - head && a.charCodeAt(a.length - 1 - tail) === b.charCodeAt(b.length - 1 - tail)) tail++
  const lineEnd = a.indexOf('\n', a.length - tail)
  return { head, tail: lineEnd < 0 ? 0 : a.length - lineEnd - 1 }
}

/** The lines of a text with their spacing taken out, for comparing code whatever its layout. */
export function bareLines(text: string): string[] {
  return text
    .replace(/[^\S\n]+/g, '')
    .split('\n')
    .filter(Boolean)
}

export function bare(text: string): string {
  return text.replace(/\s+/g, '')
}

/** The lines that hunks put in and take out, net of the context that they repeat. */
export function changedLines(hunks: Hunk[]): { added: string[]; removed: string[] } {
  const linesOf = (side: keyof Hunk): Set<string> => new Set(bareLines(hunks.map(hunk => hunk[side]).join('\n')))
  const [before, after] = [linesOf('oldText'), linesOf('newText')]
  return { added: [...after].filter(line => !before.has(line)), removed: [...before].filter(line => !after.has(line)) }
}
