import { bare } from '../../analysis/patch.ts'
import type { Summary } from './record.ts'

/**
 * The lines of a task's change to a file that are also part of the change from `before` to `after`, and their share.
 * With no `before`, they are those that `after` still shows. Nothing where its diff does not show that file, as after
 * a script or a formatter wrote it.
 */
export function heldLines(
  { diff }: Summary,
  path: string,
  before: string | undefined,
  after: string,
): { lines: string[]; share: number } | undefined {
  const { added, removed } = linesOf(diff, path)
  const count = added.length + removed.length
  if (count === 0) return undefined
  const [earlier, later] = [countsOf(before ?? removed.join('\n')), countsOf(after)]
  const lines = [
    ...added.filter(line => later(line) > earlier(line)),
    ...removed.filter(line => later(line) < earlier(line)),
  ]
  return { lines, share: lines.length / count }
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
