import { isProjectCheck } from '../command/command.ts'
import type { ErrorSignature } from '../output/types.ts'
import { isOfLaunch, nameOf, optionValueOf, type Part, partsOf, type ReadPart, type Spelled } from './line.ts'
import { isRefusedWord, type Ran } from './ran.ts'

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
  const after = partsOf(
    worked,
    before.flatMap(({ role, value }) => (role === 'operand' ? value : [])),
  )
  const without = (parts: ReadPart[], others: ReadPart[]): ReadPart[] =>
    parts.filter(part => !others.some(other => isSame(part, other)))
  const { folder } = worked.program
  return {
    removed: without(before, after),
    added: without(after, before),
    ...(folder !== failed.program.folder && { folder }),
  }
}

/** The part of a difference that answers the error. The rest was that task's own: other files, less output. */
export function answerOf(failed: Ran, worked: Ran, error: ErrorSignature): Difference {
  const { removed, added, folder } = differenceOf(failed, worked)
  if (isOtherRunner(worked, failed)) {
    const launcher = ({ run }: Ran): Part[] => [{ role: 'program', text: run?.command.launcher.join(' ') ?? '' }]
    return { removed: launcher(failed), added: launcher(worked), ...(folder !== undefined && { folder }) }
  }
  const matters = (part: ReadPart): boolean => !ONLY_SHOWS.test(nameOf(part)) || isNamedBy(error, part)
  const only = (keeps: (part: ReadPart) => boolean, place?: string): Difference => ({
    removed: removed.filter(part => matters(part) && keeps(part)).map(({ role, text }) => ({ role, text })),
    added: added.filter(part => matters(part) && keeps(part)).map(({ role, text }) => ({ role, text })),
    ...(place !== undefined && { folder: place }),
  })
  const named = removed.filter(part => !isOfLaunch(part) && isNamedBy(error, part))
  const twin = added.find(part => named.some(({ value }) => value === part.value))
  if (twin) return only(({ value }) => value === twin.value)
  const isRelaunched = folder !== undefined || [...removed, ...added].some(part => isOfLaunch(part) && matters(part))
  const isOtherProgram = added.some(({ role }) => role === 'program')
  if (isRelaunched && (isOtherProgram || named.every(({ role }) => role === 'operand'))) return only(isOfLaunch, folder)
  const swaps = named.length === 0 || named.some(({ role }) => role === 'operand')
  // `-g x` and `--group x` are one option, unless the error is about it.
  const respelled = removed
    .filter(part => !named.includes(part) && added.some(one => optionValueOf(one) === optionValueOf(part)))
    .map(optionValueOf)
  return only(part =>
    part.role === 'option'
      ? !optionValueOf(part) || !respelled.includes(optionValueOf(part))
      : part.role === 'operand' && swaps,
  )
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
  const told = message.split(/[\s'"`‘’(),]+|[.:](?= |$)/)
  const own = role === 'option' ? [value.replace(/^[^= ]+[= ]/, ''), ...value.split(/[= ]/, 1)] : [value]
  return own.some(
    word =>
      ((word.length > 2 || word === '--') && told.includes(word)) || (word.includes(' ') && message.includes(word)),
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
