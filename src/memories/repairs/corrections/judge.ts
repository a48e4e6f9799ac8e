import type { Program } from '../../../analysis/command/plan.ts'
import type { AnalysedStep, Run } from '../../../analysis/effects.ts'
import { isOutside } from '../../../analysis/paths.ts'
import { type Fault, isRefusal, isRefusedWord, isSentElsewhere, nameOfProgram } from '../faults.ts'
import { alignedWith, haveOneHead, isOption, textOf, wordsOf } from '../words.ts'
import { addsOnlyDashes, differenceOf, isRefused, type Part, smallest } from './difference.ts'
import { emptyWordChange } from './empty-word.ts'
import { dropsOtherFolder, mendsAnAddress, mendsTheWord, refusedOf } from './refused.ts'
import { compilesMore, explains, keepsTheJob, standsIn } from './same-job.ts'

/** A program of a later step. */
export interface Attempt {
  step: AnalysedStep
  program: Program
  run: Run | undefined
}

export interface Correction {
  attempt: Attempt
  /** The word of the failed command that the error names. */
  refused: string | undefined
  /** Where it had to run, if that was part of the change. */
  folder?: string | undefined
  /** Whether the failed program was simply left out of its line. */
  isDropped?: boolean
}

const MOST_PARTS = 4

/** Whether a later command is the failed one with a change that the error accounts for. */
export function correctionOf(fault: Fault, attempt: Attempt): Correction | undefined {
  const { error, program } = fault
  if (nameOfProgram(program) === 'cd' || !mayBeRelated(fault, attempt.program)) return undefined
  const failed = wordsOf(program)
  const worked = alignedWith(failed, wordsOf(attempt.program))
  const isSameProgram = failed.head[0] === worked.head[0]
  const refused = refusedOf(fault, failed, worked)
  if (emptyWordChange(error, failed, worked)) return { attempt, refused: undefined }
  const change = smallest(differenceOf(failed, worked, refused), refused)
  const { removed, added, quoted, inWord } = change
  if (dropsOtherFolder(change, fault)) return undefined
  if (change.sooner || needsLoginShell(fault, attempt.program)) return { attempt, refused }
  const isNamed = !!inWord || (!!refused && quoted.includes(refused)) || removed.some(part => isRefused(part, refused))
  const isWordy = removed.length + added.length > 0
  // Where the word at fault was mended, the folder is that call's own.
  const isElsewhere =
    attempt.program.folder !== program.folder ||
    (error.nature === 'launch' && isSentElsewhere(attempt.step, attempt.program, fault))
  const moved = isElsewhere && !(isNamed && !change.isTangled && isRefusal(error))
  const correction = { attempt, refused, ...(moved && { folder: attempt.program.folder }) }
  if (Math.max(removed.length, added.length) > MOST_PARTS || !(isWordy || isNamed || moved || quoted.length > 0)) return
  if (moved && isOutside(attempt.program.folder)) return undefined
  // A pattern that matched nothing is mended by quotes. Another pattern is another question.
  if (error.category === 'no-match' && !moved)
    return isSameProgram && quoted.includes(refused ?? '') ? correction : undefined
  if (!hasSameInput(program, attempt.program, removed)) return undefined
  if (
    !isNamed &&
    !addsOnlyDashes(change) &&
    error.category === 'usage' &&
    failed.values.some(value => isOption(value) && isRefusedWord(value, error.missing))
  )
    return undefined
  if (isSameProgram && isRefusal(error) && !isNamed && mendsAnAddress(change)) return correction
  if (!isSameProgram) return standsIn(fault, attempt, failed, worked, change) ? correction : undefined
  const isRight =
    isNamed &&
    (isRefusal(error) ||
      failed.values.includes(error.missing ?? '') ||
      (error.tool === 'unknown' && error.files.length === 0 && !fault.shell.reading.tests))
      ? mendsTheWord(fault, attempt, change, refused) &&
        (haveOneHead(failed, worked) || failed.head.includes(refused ?? ''))
      : keepsTheJob(fault, attempt, change) &&
        (haveOneHead(failed, worked) ? explains(fault, attempt, change, moved) : compilesMore(fault, attempt, failed))
  return isRight ? correction : undefined
}

/** A program may turn into a filter, but a file that went to its feeder is no part of the change. */
function hasSameInput(failed: Program, { fedBy }: Program, removed: Part[]): boolean {
  if (failed.fedBy || !fedBy) return failed.fedBy?.words.join() === fedBy?.words.join()
  return !removed.some(({ values }) => values.some(value => fedBy.words.slice(1).includes(value)))
}

/** The very same command, with the user's profile read first. */
export function needsLoginShell({ program, error }: Fault, other: Program): boolean {
  return (
    !!other.loginShell &&
    !program.loginShell &&
    error.nature !== 'code' &&
    program.folder === other.folder &&
    textOf(program) === textOf(other)
  )
}

/** A cheap first look, since each failure is held against many programs. */
function mayBeRelated({ program, error }: Fault, other: Program): boolean {
  return (
    isRefusal(error) || nameOfProgram(other) === nameOfProgram(program) || other.words.at(-1) === program.words.at(-1)
  )
}
