import { changedLines } from '../../analysis/patch.ts'
import { clip } from '../../base/text.ts'
import { code, type Wording } from '../wording.ts'
import type { Mend } from './record.ts'

/** How much of each side of a diff is shown, from the fullest to the briefest that still helps. */
export const DETAILS = [
  { lines: 6, width: 160, hasPlace: true },
  { lines: 3, width: 120, hasPlace: true },
  { lines: 2, width: 100, hasPlace: false },
  { lines: 1, width: 80, hasPlace: false },
]
type Detail = (typeof DETAILS)[number]

export function rulesWording(mends: Mend[], detail: Detail): Wording {
  const newest = mends.reduce((a, b) => (b.time > a.time ? b : a))
  const [rules, were] = mends.length === 1 ? ['This rule', 'was'] : ['These rules', 'were']
  return {
    head: [`${rules} ${were} mended here before.`, ...mends.flatMap(mend => section(mend, detail))],
    foot: [`Proof: gone from the next ${code(newest.provenBy, 60)}, last in session ${newest.sessionId}.`],
  }
}

function section({ rule, path, hunk, silences }: Mend, detail: Detail): string[] {
  const heading = `Rule ${rule}${silences ? ' (silenced)' : ''}${detail.hasPlace ? ` in ${path}` : ''}`
  const [before, after] = [hunk.oldText.split('\n'), hunk.newText.split('\n')]
  // A mend that only adds lines ends with the line that they were put above.
  const isInsertion = changedLines([hunk]).removed.length === 0 && hunk.newText.endsWith(hunk.oldText)
  const indent = [...before, ...after].reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  )
  const from = isInsertion ? 0 : sharedStart(before[0] ?? '', after[0] ?? '', indent + detail.width)
  const side = (sign: string, lines: string[]): string[] => {
    const shown = lines.slice(0, detail.lines).map((line, i) => {
      const text = i === 0 && from > indent ? `…${line.slice(from)}` : line.slice(indent)
      return sign + clip(text.trimEnd(), detail.width)
    })
    return lines.length > shown.length ? [...shown, `${sign}…`] : shown
  }
  if (!isInsertion) return [heading, ...side('-', before), ...side('+', after)]
  return hunk.oldText
    ? [heading, ...side('+', after.slice(0, -1)), ...side(' ', before)]
    : [heading, ...side('+', after)]
}

/** Where to start two long lines so that the place where they part is in sight. */
function sharedStart(before: string, after: string, width: number): number {
  let at = 0
  while (at < before.length && before[at] === after[at]) at++
  return after.length > width && at > width / 2 ? Math.max(0, after.lastIndexOf(' ', at - 16) + 1) : 0
}
