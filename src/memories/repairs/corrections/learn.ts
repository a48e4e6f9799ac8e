import { inLoginShell } from '../../../analysis/command/parse.ts'
import { addsRisk, doesHarm } from '../../../analysis/command/safety.ts'
import type { RepairCandidate } from '../candidate.ts'
import type { Fault } from '../faults.ts'
import { shapeTriggerOf, triggerOf } from '../triggers.ts'
import { alignedWith, isOption, isPathLike, shortTextOf, textOf, withoutNumbers, wordsOf } from '../words.ts'
import { addsOnlyDashes, differenceOf, isRefused, rightName, smallest } from './difference.ts'
import { emptyWordChange } from './empty-word.ts'
import { type Correction, needsLoginShell } from './judge.ts'
import { namedBy } from './refused.ts'

const LONGEST_COMMAND = 1500

/** Both commands are stored whole, and compared again for each hint, so that redaction sees each word in its place. */
export function correctionCandidate(fault: Fault, correction: Correction): RepairCandidate | undefined {
  const { attempt, refused, folder, isDropped } = correction
  const { error } = fault
  const before = wordsOf(fault.program)
  const after = alignedWith(before, wordsOf(attempt.program))
  const spellings = emptyWordChange(error, before, after)
  if (spellings) {
    const fix = { kind: 'substitute', ...spellings } as const
    return { fix, identity: ['corrected', fix.worked], error, trigger: shapeTriggerOf(error) }
  }
  const change = smallest(differenceOf(before, after, refused), refused)
  const { removed, added, quoted, inWord } = change
  const failed = shortTextOf(before, inWord ? after : undefined)
  const shell = needsLoginShell(fault, attempt.program) ? attempt.program.loginShell : undefined
  const worked = isDropped ? '' : inLoginShell(shell, shortTextOf(after, inWord ? before : undefined))
  // Inline code is the call's own, and each hint is judged again with the code that it then holds.
  const isRisky = fault.run?.scratch
    ? doesHarm(worked)
    : addsRisk(textOf(fault.program), isDropped ? '' : textOf(attempt.program))
  if (isRisky) return undefined
  if (Math.max(failed.length, worked.length) > LONGEST_COMMAND) return undefined

  const isRenamed = removed.some(part => isRefused(part, refused)) && rightName(change, refused) !== undefined
  const isAboutAnyPath =
    (isDropped && before.head[0] === 'cd') ||
    !!inWord?.from.endsWith('/') ||
    (addsOnlyDashes(change) && !!refused && !isOption(refused)) ||
    (isPathLike(refused ?? '') && folder === '' && removed.length === 0)
  // `No tests match "CartTest"` is the same refusal whichever test was asked for.
  const named = error.missing ? [] : namedBy(error)
  const isAboutAnyName =
    removed.length === 0 &&
    added.every(({ role }) => role === 'option') &&
    named.length > 0 &&
    named.every(name => before.values.some(value => value === name || value.endsWith(`=${name}`)))
  const isQuoted = quoted.includes(refused ?? '')
  const words = isDropped || isQuoted ? [] : [...removed, ...added].map(({ text }) => withoutNumbers(text))
  return {
    fix: { kind: 'substitute', failed, worked, refused, folder },
    identity: ['corrected', isQuoted ? '' : (before.head[0] ?? ''), folder ?? '-', inWord?.to ?? '-', ...words],
    error,
    trigger: isRenamed || isAboutAnyPath || isAboutAnyName || isQuoted ? shapeTriggerOf(error) : triggerOf(error),
    uses: attempt.run && attempt.run.command.runner !== fault.run?.command.runner ? [attempt.run.command] : [],
  }
}
