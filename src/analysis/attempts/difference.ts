import { isProjectCheck } from '../command/command.ts'
import { programName } from '../command/tools.ts'
import type { ErrorSignature } from '../output/types.ts'
import {
  isOfLaunch,
  nameOf,
  operandsIn,
  optionValueOf,
  type Part,
  partsOf,
  type ReadPart,
  type Spelled,
} from './line.ts'
import { findsProgram, isRefusedWord, type Ran } from './ran.ts'

/** How a line that worked differs from the one that failed. */
export interface Difference<Of extends Part = Part> {
  removed: Of[]
  added: Of[]
  /** Where it ran, if that was elsewhere. */
  folder?: string | undefined
}

/** They change what is shown, or for how long. One still counts where the error names it. */
const ONLY_SHOWS =
  /^(?:-[vqxs]+|--?(?:no-)?(?:verbose|quiet|silent|colou?r|progress|pager|reporter|tb|bail|no-?capture|oneline)|--|time|timeout|nice)$/

export function differenceOf(failed: Spelled, worked: Spelled): Difference<ReadPart> {
  const before = partsOf(failed)
  const after = partsOf(worked, operandsIn(before))
  const without = (parts: ReadPart[], others: ReadPart[]): ReadPart[] =>
    parts.filter(part => !others.some(other => isSame(part, other)))
  const { folder } = worked.program
  const [outer, inner] = [before, after].map(parts => parts.find(({ role }) => role === 'wrapper'))
  // Of two wrappers, one may have been dropped.
  if (outer && inner && outer.text.endsWith(` ${inner.text}`)) {
    const text = outer.text.slice(0, -inner.text.length - 1)
    before.splice(before.indexOf(outer), 1, { ...outer, text, value: text }, inner)
  }
  return {
    // A wrapper that has grown was not given up.
    removed: without(before, after).filter(
      old => old.role !== 'wrapper' || !after.some(({ text }) => text.startsWith(`${old.text} `)),
    ),
    added: without(after, before),
    ...(folder !== failed.program.folder && { folder }),
  }
}

/** The part of a difference that answers the error. The rest was that task's own: other files, less output. */
export function answerOf(failed: Ran, worked: Ran, error: ErrorSignature): Difference {
  // Any job shows where a program lives.
  const isFound = findsProgram(worked, failed, error)
  const started = (ran: Ran): Ran =>
    isFound ? { ...ran, name: programName(ran.program.words[ran.program.start] ?? '') } : ran
  const { removed, added, folder } = differenceOf(started(failed), started(worked))
  if (!isFound && isOtherRunner(worked, failed)) {
    const launcher = ({ run }: Ran): Part[] => [{ role: 'program', text: run?.command.launcher.join(' ') ?? '' }]
    return { removed: launcher(failed), added: launcher(worked), ...(folder !== undefined && { folder }) }
  }
  const matters = (part: ReadPart): boolean => !ONLY_SHOWS.test(nameOf(part)) || isNamedBy(error, part)
  const only = (keeps: (part: ReadPart) => boolean, place?: string): Difference => ({
    removed: removed.filter(part => matters(part) && keeps(part)).map(({ role, text }) => ({ role, text })),
    added: added.filter(part => matters(part) && keeps(part)).map(({ role, text }) => ({ role, text })),
    ...(place !== undefined && { folder: place }),
  })
  if (isFound) return only(isOfLaunch, failed.program.words[failed.program.start]?.includes('/') ? folder : undefined)
  const named = removed.filter(part => !isOfLaunch(part) && isNamedBy(error, part))
  const twin = added.find(part => named.some(({ value }) => value === part.value))
  if (twin) return only(({ value }) => value === twin.value)
  const isRelaunched = folder !== undefined || [...removed, ...added].some(part => isOfLaunch(part) && matters(part))
  const isOtherProgram = added.some(({ role }) => role === 'program')
  if (isRelaunched && (isOtherProgram || named.every(({ role }) => role === 'operand'))) return only(isOfLaunch, folder)
  // Where the error names an option, as refused or as required, the others were that one call's.
  const asked = [...named, ...added.filter(part => isNamedBy(error, part))].filter(({ role }) => role === 'option')
  const values = asked.map(optionValueOf).filter(Boolean)
  const isRenamed = (part: Part): boolean => values.includes(optionValueOf(part))
  if (added.some(isRenamed) && removed.some(isRenamed)) return only(isRenamed)
  const swaps = named.length === 0 || named.some(({ role }) => role === 'operand')
  // Tests that ran were started the right way, so no other option is an answer to one that failed.
  const hadRun =
    !!failed.run?.reading.tests?.passed ||
    failed.run?.reading.failedTests.some(test => !test.includes(error.missing ?? '\0') && error.nature === 'code')
  // `-g x` and `--group x` are one option.
  const isRespelled = (part: Part): boolean =>
    [removed, added].every(parts => parts.some(one => optionValueOf(one) && optionValueOf(one) === optionValueOf(part)))
  const isAnswer = (part: ReadPart): boolean =>
    asked.includes(part) ||
    (!hadRun &&
      !isRespelled(part) &&
      (named.length === 0 ||
        (added.includes(part) &&
          !isSwap(
            part,
            removed.filter(one => !named.includes(one)),
          ))))
  return only(part => (part.role === 'option' ? isAnswer(part) : part.role === 'operand' && swaps))
}

/** Whether one check took the place of another. Their options then have nothing to do with each other. */
export function isOtherRunner({ run }: Ran, { run: failed }: Ran): boolean {
  return !!run && !!failed && isProjectCheck(failed.command) && run.command.runner !== failed.command.runner
}

/** Whether an error points at a part of the line. */
export function isNamedBy({ missing, message, category }: ErrorSignature, part: ReadPart): boolean {
  const { value, role } = part
  if (category === 'parse' && isBarePattern(part)) return true
  if (value.split(/[ ,]/).some(word => isRefusedWord(word, missing))) return true
  const told = message.split(/[\s'"`‘’(),]+|[.:](?= |$)|\/(?=-)/)
  const own = role === 'option' ? [value.replace(/^[^= ]+[= ]/, ''), ...value.split(/[= ]/, 1)] : [value]
  return own.some(
    word =>
      ((word.length > 2 || word.startsWith('-')) && told.includes(word)) ||
      (word.includes(' ') && message.includes(word)),
  )
}

/** Whether an option only gives another value to one that was there. */
export function isSwap(part: Part, removed: Part[]): boolean {
  return (
    !!optionValueOf(part) && removed.some(old => old !== part && optionValueOf(old) && nameOf(old) === nameOf(part))
  )
}

export function isEmpty({ removed, added, folder }: Difference): boolean {
  return removed.length + added.length === 0 && folder === undefined
}

/** Whether the shell is left to expand a part. Only there do quotes make a difference. */
export function isBarePattern({ text }: Part): boolean {
  return /[*?[(]/.test(text.replace(/"[^"]*"|'[^']*'|\\./g, ''))
}

function isSame(a: ReadPart, b: ReadPart): boolean {
  const plain = ({ value, role }: ReadPart): string =>
    role === 'option' ? value.replace('=', ' ') : value.replace(/^\.\/|\/$/g, '')
  return a.role === b.role && plain(a) === plain(b) && isBarePattern(a) === isBarePattern(b)
}
