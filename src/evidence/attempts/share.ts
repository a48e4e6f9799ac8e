import type { Line } from '../../analysis/attempts/line.ts'
import { remedyOf } from '../../analysis/attempts/remedy.ts'
import { isOutside } from '../../analysis/paths.ts'
import type { Review } from '../../store/shared/review.ts'
import type { StoredAttempt } from './record.ts'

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
  const ifShown = ({ text, folder }: Line): Line =>
    review.showsCommand(`cd ./${folder} && ${text}`) ? needed({ text, folder }) : { text: '', folder: '' }
  const needed = <Of extends Line>(line: Of): Of => {
    review.command(`cd ./${line.folder} && ${line.text}`)
    return line
  }
  const { removed, added } = end.difference
  if (remedy.is === 'correction') review.command(`${failed.program} ${added.map(({ text }) => text).join(' ')}`)
  const shownParts = removed.map(part => ({
    ...part,
    text: review.showsCommand(`: ${part.text}`) ? review.allow(part.text) : '',
  }))
  const lines = remedy.is === 'setup' ? remedy.lines.map(needed) : []
  const edits = remedy.is === 'edit' ? remedy.edits : []
  for (const { path, hunks } of edits) review.diff(path, hunks)
  const files = symptom.files.filter(file => review.showsFile(file))
  const shown = ifShown(failed)
  const showsSymbol = symptom.symbol !== undefined && review.showsError(JSON.stringify(symptom.symbol), files)
  return {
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
      ...shown,
      program: review.showsCommand(failed.program) ? review.allow(failed.program) : '',
      subcommand: shown.text && failed.subcommand,
      part: review.showsCommand(`cd ./${failed.part}`) ? review.allow(failed.part) : '',
    },
    between: lines.map(line => ({
      ...line,
      wrote: line.wrote?.filter(path => review.showsCommand(`ls ./${path}`)).map(path => review.allow(path)),
    })),
    edits,
    end: {
      ...end,
      rerun: ifShown(end.rerun),
      difference: remedy.is === 'correction' ? { ...end.difference, removed: shownParts } : { removed: [], added: [] },
    },
  }
}
