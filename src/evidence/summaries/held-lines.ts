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
  const hunks = hunksIn(diff, path)
  const linesOf = (side: 'added' | 'removed'): string[] =>
    hunks.flatMap(hunk => hunk[side]).filter(line => /[\p{L}\d]/u.test(line))
  const [added, removed] = [linesOf('added'), linesOf('removed')]
  const count = added.length + removed.length
  if (count === 0) return undefined
  const [earlier, later] = [countsOf(before ?? removed.join('\n')), countsOf(after)]
  const lines = [
    ...added.filter(line => later(line) > earlier(line)),
    ...removed.filter(line => later(line) < earlier(line)),
  ]
  return { lines, share: lines.length / count }
}

/** The hunks that a stored diff has of a file. Lines are without white space, which a formatter may since have changed. */
export function hunksIn(diff: string, path: string): Record<'added' | 'removed', string[]>[] {
  const sections = `\n${diff}`.split('\n--- ').filter(section => section.startsWith(`${path}\n`))
  return sections
    .flatMap(section => section.slice(path.length + 1).split('\n@@\n'))
    .map(hunk => {
      const side = (sign: string): string[] =>
        hunk.split('\n').flatMap(line => (line[0] === sign ? bare(line.slice(1)) : []))
      const [added, removed] = [side('+'), side('-')]
      // Unchanged lines between two changes stand on both sides.
      return {
        added: added.filter(line => !removed.includes(line)),
        removed: removed.filter(line => !added.includes(line)),
      }
    })
}

/** An edit may name only a part of a line. */
function countsOf(text: string): (line: string) => number {
  const whole = bare(text)
  return line => whole.split(line).length - 1
}
