import { covers, isProjectCheck } from '../command/command.ts'
import { areApart, languageOf } from '../command/languages.ts'
import type { Run } from '../effects.ts'
import type { ErrorSignature } from '../output/types.ts'
import { baseName } from '../paths.ts'
import { differenceOf, isNamedBy, isOtherRunner } from './difference.ts'
import { isOfLaunch, operandsIn, partsOf, type ReadPart, subcommandOf } from './line.ts'
import { findsProgram, isRefusal, isRefusedWord, lacksProgram, type Ran } from './ran.ts'

/** A line that differs in more is another command. */
const MOST_PARTS = 4
const ONLY_ASKS = new Set('cd ls which type command whereis echo printf stat file test man mkdir touch'.split(' '))

/** Whether `run` is the same check again, in full or in the part that failed. */
export function repeats(run: Run, failure: Pick<Run, 'command' | 'reading'>): boolean {
  if (covers(run.command, failure.command)) return true
  const { failedTests, errors } = failure.reading
  const isAbout = (target: string, test: string): boolean =>
    test.includes(target) || !!errors[0]?.files.includes(target)
  return (
    covers(failure.command, run.command) &&
    run.command.selectors.length === failure.command.selectors.length &&
    failedTests.length > 0 &&
    failedTests.every(test => run.command.scope.some(target => isAbout(target, test)))
  )
}

/** Whether a program sets out to do the job that another failed at. `isNear` lets it be spelled another way. */
export function isRerun(ran: Ran, failure: Ran, isNear: boolean): boolean {
  const [{ run }, { run: failed, errors }] = [ran, failure]
  if ((failure.place !== '' || ran.isRemote) && ran.place !== failure.place) return false
  // `eslint --fix` is what mends `eslint`, not its rerun.
  if (failed && run?.command.purpose === 'fix' && failed.command.purpose !== 'fix') return false
  // That all the tests run does not show how to pick some.
  const picks = ({ command }: Run): boolean => command.selectors.length + command.scope.length > 0
  const pickedNone = failed?.reading.verdict === 'ran-nothing' || errors[0]?.category === 'usage'
  if (failed && pickedNone && picks(failed) && run && !picks(run)) return false
  if (run && failed && failed.command.purpose !== 'other' && repeats(run, failed)) return true
  const [error] = errors
  if (error && findsProgram(ran, failure, error)) return true
  // A check that got to its verdict was started the right way.
  const gotToWork = !!failed && (!!failed.reading.tests?.passed || failed.reading.diagnostics.length > 0)
  if (!isNear || !error || gotToWork || !(error.distinctive || isRefusal(error))) return false
  if (run?.scratch && !failed?.scratch) return false
  const [then, now] = [failure, ran].map(({ program }) => program.words.join(' ')) as [string, string]
  if (then.includes(' ') && now.endsWith(` ${then}`) && !ONLY_ASKS.has(ran.name)) return true
  const scope = failed?.command.scope.join()
  if (scope && scope === run?.command.scope.join() && isOtherRunner(ran, failure) && hasOneAim(ran, failure))
    return true
  const isSame = ran.name === failure.name || (!!run && run.command.runner === failed?.command.runner)
  return isSame
    ? keepsTheJob(ran, failure, error)
    : isRefusal(error)
      ? standsIn(ran, failure, error)
      : hasSameOperands(ran, failure)
}

/** A command that works on other things, or on fewer, corrects nothing. */
function keepsTheJob(ran: Ran, failure: Ran, error: ErrorSignature): boolean {
  if (lacksProgram(failure, error)) return true
  const { removed, added, folder } = differenceOf(failure, ran)
  const named = removed.filter(part => isNamedBy(error, part))
  if (named.some(({ value }) => added.some(part => part.value === value))) return true
  if (error.category === 'no-match' && folder === undefined) return false
  const isRelaunched = folder !== undefined || added.some(isOfLaunch)
  const inline = ran.run?.command.inline
  // Code for the moment is never the same twice, but it may need the same thing.
  const isPrepared = added.some(({ role }) => role === 'setting' || role === 'activation')
  if (inline !== undefined) return error.missing ? isRelaunched && inline.includes(error.missing) : isPrepared
  // A probe does not get as far as what failed.
  if (added.some(({ text }) => /^(?:--version|--help|-V)$/.test(text))) return false
  if ((ran.run?.command.selectors.length ?? 0) > (failure.run?.command.selectors.length ?? 0)) return false
  if (isRefusal(error) && named.length > 0 && isOtherRunner(ran, failure)) return hasOneAim(ran, failure)
  const isThing = ({ role }: ReadPart): boolean => role === 'operand'
  const [lost, gained] = [removed.filter(isThing), added.filter(isThing)]
  const isTool = ran.run?.command.purpose === 'other' || ran.run?.command.purpose === 'setup'
  const needsAny = isTool || (isPrepared && error.nature === 'environment')
  // Back in the root, another job shows nothing.
  if ((!!folder || added.some(isOfLaunch)) && needsAny && named.length === 0 && !isRefusal(error)) return true
  if (Math.max(...[removed, added].map(parts => parts.filter(part => !isOfLaunch(part)).length)) > MOST_PARTS)
    return false
  const isRespelled = ({ value: old }: ReadPart): boolean =>
    gained.some(({ value }) =>
      folder === undefined ? isRefusal(error) && resembles(old, value) : [baseName(old), '.'].includes(baseName(value)),
    )
  const isSwapped = ({ value }: ReadPart): boolean =>
    isRefusedWord(value, error.missing) && error.category === 'refused'
  return (
    lost.every(old => isRespelled(old) || isSwapped(old)) &&
    (gained.length <= lost.length || (named.length > 0 && isRefusal(error)))
  )
}

/** Another program does the same job if it is a check of the same sort, takes the same operands, or the same pipe. */
function standsIn(ran: Ran, failure: Ran, error: ErrorSignature): boolean {
  const [before, after] = [partsOf(failure), partsOf(ran)]
  if (
    (!ran.run && ONLY_ASKS.has(ran.name)) ||
    failure.shell.programs.some(({ words }) => words[0] === ran.program.words[0])
  )
    return false
  if (
    before.some(part => part.role === 'operand' && isNamedBy(error, part)) &&
    !['usage', 'missing-script'].includes(error.category)
  )
    return false
  if (error.category === 'refused' || error.category === 'no-match') return false
  if (failure.run && isProjectCheck(failure.run.command)) return hasOneAim(ran, failure)
  if (failure.program.fedBy) return failure.program.fedBy.words.join() === ran.program.fedBy?.words.join()
  const operands = before.filter(({ role }) => role === 'operand')
  const isKept = ({ value }: ReadPart): boolean => after.some(part => part.value.split(' ').includes(value))
  return (
    operands.length > 0 && operands.every(isKept) && (operands.length > 1 || subcommandOf(before) !== '' || !ran.run)
  )
}

/** As `tsx a.ts` has after `node a.ts`. */
function hasSameOperands(ran: Ran, failure: Ran): boolean {
  const [now, then] = [ran, failure].map(one => operandsIn(partsOf(one)).join(' '))
  return (
    !!then &&
    now === then &&
    !!ran.run &&
    !isProjectCheck(ran.run.command) &&
    ran.run.command.purpose === failure.run?.command.purpose
  )
}

/** Whether two commands are checks of one sort, language and package. */
function hasOneAim({ run }: Ran, { run: failed, errors }: Ran): boolean {
  if (!run || !failed || run.command.purpose !== failed.command.purpose) return false
  const [tried, used] = [failed.command, run.command]
  if (!(isProjectCheck(tried) || tried.purpose === 'fix')) return false
  const [then = '', now = ''] = [tried.workspace, used.workspace ?? used.workFolder].map(name => baseName(name ?? ''))
  const isOtherPackage = errors[0]?.category !== 'no-package' && !then.includes(now) && !now.includes(then)
  return !isOtherPackage && !areApart(languageOf(tried.launcher), languageOf(used.launcher))
}

/** Whether one name could be a slip for the other: they share most pairs of letters, and differ in more than numbers. */
export function resembles(a: string, b: string): boolean {
  const [one, other] = [a, b].map(text => {
    const letters = text.toLowerCase().replace(/[^\p{L}]/gu, '')
    return new Set(Array.from({ length: letters.length - 1 }, (_, i) => letters.slice(i, i + 2)))
  }) as [Set<string>, Set<string>]
  const isAlike = one.intersection(other).size >= Math.max(2, 0.6 * Math.min(one.size, other.size))
  const [before, after] = [a, b].map(text => text.replace(/\d+|["']/g, '')) as [string, string]
  // An address that ends otherwise is that of another thing.
  return isAlike && before !== after && (!a.includes('/') || baseName(before) === baseName(after))
}
