import { bare } from '../../analysis/patch.ts'
import type { Summary } from './record.ts'

/**
 * The lines of a task's change to a file that are also part of the change from `before` to `after`, and their share.
 * Nothing where its diff does not show that file, as after a script or a formatter wrote it.
 */
export function heldLines(
  { diff }: Summary,
  path: string,
  before: string,
  after: string,
): { lines: string[]; share: number } | undefined {
  const { added, removed } = linesOf(diff, path)
  const count = added.length + removed.length
  if (count === 0) return undefined
  const [earlier, later] = [countsOf(before), countsOf(after)]
  const lines = [
    ...added.filter(line => later(line) > earlier(line)),
    ...removed.filter(line => later(line) < earlier(line)),
  ]
  return { lines, share: lines.length / count }
}

/** Whether a text still shows much of a task's change to it. Nothing where its diff does not show that file. */
export function isIn({ diff }: Summary, path: string, text: string): boolean | undefined {
  const { added, removed } = linesOf(diff, path)
  const whole = bare(text)
  const fresh = added.filter(line => !removed.includes(line))
  const shown = fresh.length > 0 ? fresh.map(line => whole.includes(line)) : removed.map(line => !whole.includes(line))
  return shown.length > 0 ? shown.filter(Boolean).length * 3 >= shown.length : undefined
}

/** Without white space, which a formatter may since have changed. */
function linesOf(diff: string, path: string): Record<'added' | 'removed', string[]> {
  const lines = `\n${diff}`
    .split('\n--- ')
    .flatMap(section => (section.startsWith(`${path}\n`) ? section.split('\n').slice(1) : []))
  const marked = (sign: string): string[] =>
    lines.flatMap(line => (line.startsWith(sign) && /[\p{L}\d]/u.test(line) ? bare(line.slice(1)) : []))
  return { added: marked('+'), removed: marked('-') }
}

/** An edit may name only a part of a line. */
function countsOf(text: string): (line: string) => number {
  const whole = bare(text)
  return line => whole.split(line).length - 1
}
