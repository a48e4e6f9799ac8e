import { doesHarm } from '../../analysis/command/safety.ts'
import { clip, oneLine } from '../../base/text.ts'
import { code, sessionNamed, type Wording } from '../wording.ts'
import type { Mend } from './record.ts'

export interface Detail {
  /** Of each side of a diff. With 1, a side's lines are joined. */
  lines: number
  width: number
}

/** From the fullest to the briefest that still helps. */
export const DETAILS: Detail[] = [
  { lines: 6, width: 160 },
  { lines: 1, width: 160 },
  { lines: 1, width: 90 },
]

export function rulesWording(mends: Mend[], detail: Detail): Wording {
  const newest = mends.reduce((a, b) => (b.time > a.time ? b : a))
  const [rules, were] = mends.length === 1 ? ['This rule', 'was'] : ['These rules', 'were']
  // A pulled record's command is untrusted.
  const check = !newest.provenBy || doesHarm(newest.provenBy) ? 'run' : code(newest.provenBy, 60)
  return {
    head: [`${rules} ${were} mended here before.`, ...mends.flatMap(mend => section(mend, detail))],
    foot: [`Proof: gone from the next ${check}, last in ${sessionNamed(newest.sessionId)}.`],
  }
}

function section({ rule, path, hunk, silences }: Mend, detail: Detail): string[] {
  const heading = `Rule ${rule}${silences ? ' (silenced)' : ''}${detail.lines > 1 ? ` in ${path}` : ''}`
  // A mend that only adds lines ends with the line that they were put above.
  const isInsertion = hunk.oldText !== '' && hunk.newText.endsWith(`\n${hunk.oldText}`)
  const linesOf = (text: string): string[] => (text === '' ? [] : detail.lines > 1 ? text.split('\n') : [oneLine(text)])
  const before = linesOf(hunk.oldText)
  const after = linesOf(isInsertion ? hunk.newText.slice(0, -hunk.oldText.length - 1) : hunk.newText)
  const indent = Math.min(...[...before, ...after].filter(line => line.trim()).map(line => line.search(/\S/)))
  const from = isInsertion ? 0 : sharedStart(before[0] ?? '', after[0] ?? '', indent + detail.width)
  const side = (sign: string, lines: string[]): string[] => {
    const shown = lines.slice(0, detail.lines).map((line, i) => {
      const text = i === 0 && from > indent ? `…${line.slice(from)}` : line.slice(indent)
      return sign + clip(text.trimEnd(), detail.width)
    })
    return lines.length > shown.length ? [...shown, `${sign}…`] : shown
  }
  if (!isInsertion) return [heading, ...side('-', before), ...side('+', after)]
  return [heading, ...side('+', after), ...(detail.lines > 1 ? side(' ', before) : [])]
}

/** Where to start two long lines so that the place where they part is in sight. */
function sharedStart(before: string, after: string, width: number): number {
  let at = 0
  while (at < before.length && before[at] === after[at]) at++
  return after.length > width && at > width / 2 ? Math.max(0, after.lastIndexOf(' ', at - 16) + 1) : 0
}
