import type { Hunk } from '../session/types.ts'

/** Hunks as a diff to read. Of the lines that both sides share, one is kept at each end as context. */
export function diffText(changes: { path: string; hunks: Hunk[] }[]): string {
  return changes
    .filter(change => change.hunks.length > 0)
    .map(({ path, hunks }) => [`--- ${path}`, hunks.map(hunkText).join('\n@@\n')].join('\n'))
    .join('\n')
}

function hunkText({ oldText, newText }: Hunk): string {
  const lines = (text: string): string[] => (text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/))
  const [before, after] = [lines(oldText), lines(newText)]
  const shared = Math.min(before.length, after.length)
  let head = 0
  while (head < shared && before[head] === after[head]) head++
  let tail = 0
  while (head + tail < shared && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  const mark = (sign: string, part: string[]): string[] => part.map(line => sign + line)
  return [
    ...mark(' ', before.slice(Math.max(0, head - 1), head)),
    ...mark('-', before.slice(head, before.length - tail)),
    ...mark('+', after.slice(head, after.length - tail)),
    ...mark(' ', before.slice(before.length - tail).slice(0, 1)),
  ].join('\n')
}
