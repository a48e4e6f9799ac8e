import { type Line, nameOf, type Part } from '../../analysis/attempts/line.ts'
import { remedyOf } from '../../analysis/attempts/remedy.ts'
import { doesHarm } from '../../analysis/command/safety.ts'
import { isUnknown } from '../../analysis/command/tools.ts'
import { isOutside } from '../../analysis/paths.ts'
import type { Review } from '../../store/shared/review.ts'
import type { StoredAttempt } from './record.ts'

const WORD = /(?:[^\s'"]|'[^']*'|"[^"]*"|['"])+/g
const NO_LINE: Line = { text: '', folder: '' }

/**
 * An attempt as the team may see it. The remedy must be shown by the repository. Of the rest, what is not shown is left
 * out: a teammate's failure finds the record by its key.
 */
export function sharedAttempt(attempt: StoredAttempt, review: Review): StoredAttempt | undefined {
  const { symptom, failed, end } = attempt
  const remedy = remedyOf(attempt)
  // What holds on another machine, or in a folder outside, is not the repository's.
  if (!remedy || end.is !== 'gone' || failed.place || [failed, end.rerun].some(({ folder }) => isOutside(folder)))
    return undefined
  const lines = remedy.is === 'setup' ? remedy.lines : []
  const edits = remedy.is === 'edit' ? remedy.edits : []
  if (lines.some(({ text }) => doesHarm(text)) || edits.some(({ hunks }) => hunks.length === 0)) return undefined
  for (const { text } of lines) review.command(text)
  for (const { path, hunks } of edits) review.diff(path, hunks)

  const ifShown = (text: string, line: string): string => (review.showsCommand(line) ? review.allow(text) : '')
  const { removed, added, folder } = remedy.is === 'correction' ? remedy.difference : { removed: [], added: [] }
  const shown = (part: Part): string =>
    ifShown(part.text, asLine(part)) || (part.role === 'setting' ? review.command(`${nameOf(part)}=…`) : '')
  const difference = {
    removed: removed.map(part => ({ ...part, text: shown(part) })),
    added: added.map(part => ({ ...part, text: shown(part) || review.command(asLine(part)).replace(/^: /, '') })),
    folder,
  }
  const startOf = ({ text, folder }: Line): Line =>
    review.showsCommand(`cd ./${folder}`) ? { text: shownStart(text, review), folder: review.allow(folder) } : NO_LINE
  const [before, after] = [startOf(failed), startOf(end.rerun)]
  // Lines that do not show the difference would mislead.
  const isQuoted =
    after.text !== '' && added.every(({ text }) => after.text.includes(text) || !end.rerun.text.includes(text))
  const program = ifShown(failed.program, failed.program)
  const files = symptom.files.filter(file => review.showsFile(file))
  const showsSymbol = symptom.symbol !== undefined && review.showsError(JSON.stringify(symptom.symbol), files)
  const shared: StoredAttempt = {
    ...attempt,
    earlierTaskId: undefined,
    symptom: {
      ...symptom,
      files,
      symbol: showsSymbol ? review.allow(symptom.symbol) : undefined,
      text: review.error(symptom.text, files),
    },
    failed: {
      ...failed,
      ...(isQuoted ? before : NO_LINE),
      program,
      subcommand: ifShown(failed.subcommand, `: ${failed.subcommand}`),
      part: ifShown(failed.part, `cd ./${failed.part}`),
    },
    between: lines.map(line => ({
      ...line,
      // That it was seen to write must outlast the names of what it wrote.
      purpose: line.wrote?.length && isUnknown(line.purpose) ? 'setup' : line.purpose,
      wrote: shownPaths(line.wrote, review),
    })),
    edits,
    end: { ...end, rerun: isQuoted ? after : { ...after, text: '' }, difference },
    // A digest of the line would let a weak secret in it be guessed.
    endedBy: before.text === failed.text ? attempt.endedBy : [],
  }
  return remedyOf(shared)?.is === remedy.is ? shared : undefined
}

/** A command up to its first word that the repository does not show. */
export function shownStart(text: string, review: Review): string {
  if (review.showsCommand(text)) return review.allow(text)
  const starts = Array.from(text.matchAll(WORD), word => text.slice(0, word.index + word[0].length))
  const start = starts[starts.findIndex(one => !review.showsCommand(one)) - 1] ?? ''
  // What only prepares the shell is no command.
  return /(?:^|[&|]|^env|export|(?:^| )\w+=\S*)$/.test(start) ? '' : review.allow(`${start} …`)
}

export function shownPaths(paths: string[] | undefined, review: Review): string[] | undefined {
  return paths?.filter(path => review.showsCommand(`ls ./${path}`)).map(path => review.allow(path))
}

/** An option or an operand must not pass for a program's name. */
function asLine({ role, text }: Part): string {
  return role === 'option' || role === 'operand' ? `: ${text}` : text
}
