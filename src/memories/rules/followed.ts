import type { Run } from '../../analysis/effects.ts'
import type { Diagnostic } from '../../analysis/output/types.ts'
import { changedLines } from '../../analysis/patch.ts'
import { isSameFile } from '../../analysis/paths.ts'
import { type PlacedEffect, runsOf } from '../../analysis/task/timeline.ts'
import type { HintResult } from '../../store/telemetry.ts'
import { fateOf } from './proof.ts'
import type { Mend } from './record.ts'

/** A mend was followed where an edit of that file brought in most of the words that the mend did. */
export function resultOf(mend: Mend, finding: Diagnostic, foundBy: Run[], later: PlacedEffect[]): HintResult {
  const wanted = newWords([mend.hunk])
  const edit = later.find(effect => {
    if (effect.is !== 'change' || (finding.file && !isSameFile(effect.path, finding.file))) return false
    return (
      2 * newWords(effect.hunks).intersection(wanted).size >= wanted.size && changedLines(effect.hunks).added.length > 0
    )
  })
  if (edit?.is !== 'change') return 'ignored'
  for (const run of runsOf(later).filter(run => run.at > edit.at)) {
    const fate = fateOf({ ...finding, file: edit.path }, foundBy, run)
    if (fate) return fate === 'standing' ? 'in-vain' : run.outcome === 'failed' ? 'cleared' : 'green'
  }
  return 'unchecked'
}

/** A comment's reason and a string's text differ from place to place. */
function newWords(hunks: Mend['hunk'][]): Set<string> {
  const words = (side: 'oldText' | 'newText'): Set<string> =>
    new Set(
      hunks.flatMap(
        hunk =>
          hunk[side].replace(/"[^"\n]*"|\s(?:\/\/|--) (?!\S*(?:lint|ignore)).*/g, '').match(/[A-Za-z_]\w+/g) ?? [],
      ),
    )
  return words('newText').difference(words('oldText'))
}
