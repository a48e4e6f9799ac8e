import type { Hunk } from '../sessions/types.ts'

/** Hunks as a diff to read. Of the lines that both sides share, one is kept at each end as context. */
export function diffText(changes: { path: string; hunks: Hunk[] }[]): string {
  return changes
    .filter(change => change.hunks.length > 0)
    .map(({ path, hunks }) => [`--- ${path}`, hunks.map(hunkText).join('\n@@\n')].join('\n'))
    .join('\n')
}

/** The hunk with one line of context at each end, at most. */
export function tightened(hunk: Hunk): Hunk {
  const { above, removed, added, below } = partsOf(hunk)
  return { oldText: [...above, ...removed, ...below].join('\n'), newText: [...above, ...added, ...below].join('\n') }
}

function hunkText(hunk: Hunk): string {
  const { above, removed, added, below } = partsOf(hunk)
  const mark = (sign: string, part: string[]): string[] => part.map(line => sign + line)
  return [...mark(' ', above), ...mark('-', removed), ...mark('+', added), ...mark(' ', below)].join('\n')
}

function partsOf({ oldText, newText }: Hunk): Record<'above' | 'removed' | 'added' | 'below', string[]> {
  const lines = (text: string): string[] => (text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/))
  const [before, after] = [lines(oldText), lines(newText)]
  const shared = Math.min(before.length, after.length)
  let head = 0
  while (head < shared && before[head] === after[head]) head++
  let tail = 0
  while (head + tail < shared && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  return {
    above: before.slice(Math.max(0, head - 1), head),
    removed: before.slice(head, before.length - tail),
    added: after.slice(head, after.length - tail),
    below: before.slice(before.length - tail).slice(0, 1),
  }
}
