import type { Between } from '../analysis/attempts/attempt.ts'
import type { Difference } from '../analysis/attempts/difference.ts'
import { type Line, nameOf, optionValueOf, type Part } from '../analysis/attempts/line.ts'
import { resembles } from '../analysis/attempts/rerun.ts'
import { commandsIn, programsIn } from '../analysis/command/plan.ts'
import { destinationsIn } from '../analysis/command/safety/destinations.ts'
import { harmsOf, isSafeToOffer } from '../analysis/command/safety.ts'
import { isOutside, RepoPaths } from '../analysis/paths.ts'
import { REDACTED } from '../analysis/redact/marker.ts'
import type { Lesson } from '../evidence/attempts/lessons.ts'
import type { Tree } from './tree.ts'
import { where } from './wording.ts'

/** What may be said to a session of a command that another one ran. */

/** Whether the session has itself used a destination or a privilege, by its word. */
export type HasUsed = (word: string) => boolean

export const USED_NOTHING: HasUsed = () => false

/** Whether a line may be given whole, to be run. */
export function mayQuote({ text, folder }: Line, hasUsed: HasUsed): boolean {
  const line = hasUsed('sudo') ? text.replace(/(?<=^|&& )sudo (?:-n )?/g, '') : text
  if (text === '' || isOutside(folder) || / git commit\b/.test(` ${text}`)) return false
  return isSafeToOffer(line) && destinationsIn(line).every(hasUsed)
}

/** Whether it can also run in this tree, and would overwrite nothing. With no tree, as in a replay, nothing is probed. */
export async function mayRun(line: Line, hasUsed: HasUsed, tree: Tree | undefined): Promise<boolean> {
  if (!mayQuote(line, hasUsed)) return false
  for (const { words, start, cwd, folder } of programsIn(line.text, line.folder)) {
    const target = new RepoPaths(cwd.slice(0, cwd.length - folder.length)).of(cwd, words.at(-1))
    const copies = words[start] === 'cp' || words[start] === 'ln'
    if (copies && (isOutside(target) || (await tree?.textOf(target)) !== undefined)) return false
  }
  return !tree || tree.canRun(line.text, line.folder)
}

/** Whether the scripts that a lesson's commands name, or the files that its diff changes, are still there. */
export async function isAlive(tree: Tree, { remedy, end }: Lesson): Promise<boolean> {
  const lines = remedy.is === 'setup' ? remedy.lines : remedy.is === 'correction' ? [end.rerun] : []
  const files = remedy.is === 'edit' ? remedy.edits : []
  const answers = [
    ...lines.map(({ text, folder }) => tree.canRun(text, folder)),
    ...files.map(({ path }) => tree.locate(path)),
  ]
  return (await Promise.all(answers)).every(Boolean)
}

/**
 * For a line that commits, publishes or holds a secret: the words that differ, if they add no risk of their own.
 * A value that cannot be given leaves the name of its variable.
 */
export function wordsToQuote({ failed, end }: Lesson, hasUsed: HasUsed): Difference | undefined {
  const { removed, added, folder } = end.difference
  const [before, after] = [harmsOf(failed.text), harmsOf(end.rerun.text)]
  const hides = ({ role, text }: Part): boolean => role === 'setting' && (text.includes(REDACTED) || /[$`…]/.test(text))
  const isRisky = ({ text }: Part): boolean =>
    text.includes(REDACTED) || harmsOf(`env ${text}`).size > 0 || !destinationsIn(`env ${text}`).every(hasUsed)
  // Another operand may be another remote.
  const isAimedElsewhere = ({ role, text }: Part): boolean =>
    role === 'operand' && before.size > 0 && !removed.some(old => resembles(old.text, text) || text.includes(old.text))
  // An option that was only renamed needs no value.
  const isRenamed = (part: Part, others: Part[]): boolean =>
    !!optionValueOf(part) &&
    others.some(one => optionValueOf(one) === optionValueOf(part) && nameOf(one) !== nameOf(part))
  const worded = (parts: Part[], others: Part[]): Part[] =>
    parts.map(part => ({
      ...part,
      text: hides(part) ? `${nameOf(part)}=…` : isRenamed(part, others) ? nameOf(part) : part.text,
    }))
  const shown = worded(added, removed)
  after.delete('unreadable')
  // What was left out may be what made it a mere try.
  if (removed.some(({ text }) => /dry-?run|^--check$|^-n$/.test(text) && before.size > 0)) return undefined
  if ((!end.rerun.text && failed.text) || (before.has('destroys') && folder !== undefined)) return undefined
  if (
    !after.isSubsetOf(before) ||
    after.has('skips-checks') ||
    shown.some(part => isRisky(part) || isAimedElsewhere(part))
  )
    return undefined
  return { removed: worded(removed, added).filter(part => part.text !== '' && !isRisky(part)), added: shown, folder }
}

/** The files that a fixer was given were that task's, and so was a branch that the present output does not name. */
export function withoutItsOwn({ text, folder, purpose }: Between, output = ''): Line {
  const targets = purpose === 'fix' ? (commandsIn(text).at(-1)?.targets ?? []) : []
  const [remote, ...refs] = /^git (?:pull|fetch) /.test(text) ? text.split(/(?: -\S+)* /).slice(2) : []
  const isNamed = refs.every(ref => output.split(/[\s'"/]/).includes(ref))
  const first = targets.find(target => target !== '.' && target !== './...') ?? (isNamed ? undefined : remote)
  return { text: first ? `${text.slice(0, text.lastIndexOf(` ${first}`))} …` : text, folder }
}

/** As in "with `-n x` in place of `--name x`, in api". */
export function differenceText({ removed, added, folder }: Difference, code: (text: string) => string): string {
  const [lost, gained] = [removed, added].map(parts => parts.map(({ text }) => text).join(' '))
  const words = gained ? `with ${code(gained)}${lost && ` in place of ${code(lost)}`}` : lost && `without ${code(lost)}`
  return [words, folder === undefined ? '' : where(folder)].filter(Boolean).join(', ')
}
