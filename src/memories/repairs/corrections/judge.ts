import { isProjectCheck } from '../../../analysis/command/command.ts'
import type { Program } from '../../../analysis/command/plan.ts'
import type { AnalysedStep, Run } from '../../../analysis/effects.ts'
import type { ErrorSignature } from '../../../analysis/output/types.ts'
import { isOutside, isWithin } from '../../../analysis/paths.ts'
import { type Fault, isRefusal, isSentElsewhere, nameOfProgram } from '../faults.ts'
import {
  haveOneHead,
  isLongText,
  isOption,
  isPathLike,
  nameOf,
  namesIn,
  onlyShows,
  resembles,
  type Words,
  withoutNumbers,
  wordsOf,
} from '../words.ts'
import { type Difference, differenceOf, isRefused, type Part, smallest } from './difference.ts'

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
const COMPLAINT = 600
const CHECKS_LESS =
  /skip|ignore|exclude|disable|allow-(?:fail|err)|exit-(?:zero|code)|max-warn|dry-run|help|version|^--?(?:short|list|only.*)$/i
const PASSES_BY_ITSELF = /time[ds]? ?out|temporar|try again|rate.limit|connect|network|\block|busy|in use|\b50[0234]\b/i
const ONLY_ASKS =
  /^(?:cd|ls|which|type|command|whereis|echo|printf|find|stat|file|test|\[|man|head|tail|wc|mkdir|touch)$/

/** Whether a later command is the failed one with a change that the error accounts for. */
export function correctionOf(fault: Fault, attempt: Attempt): Correction | undefined {
  const { error, program } = fault
  const isSameProgram = nameOfProgram(attempt.program) === nameOfProgram(program)
  if (nameOfProgram(program) === 'cd' || !(isSameProgram || isRefusal(error))) return undefined
  const [failed, worked] = [wordsOf(program), wordsOf(attempt.program)]
  const refused = refusedOf(fault, failed, worked)
  const change = smallest(differenceOf(failed, worked, refused), refused)
  const { removed, added, quoted, inWord } = change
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
  if (program.fedBy && program.fedBy.words.join() !== attempt.program.fedBy?.words.join()) return undefined
  if (isSameProgram && isRefusal(error) && !isNamed && mendsAnAddress(change)) return correction
  if (!isSameProgram) return standsIn(fault, attempt, failed, worked, change) ? correction : undefined
  const isRight =
    isNamed && isRefusal(error)
      ? mendsTheWord(fault, attempt, change, refused) &&
        (haveOneHead(failed, worked) || failed.head.includes(refused ?? ''))
      : keepsTheJob(fault, attempt, change) &&
        (haveOneHead(failed, worked) ? explains(fault, attempt, change, moved) : compilesMore(fault, attempt, failed))
  return isRight ? correction : undefined
}

/** The names that an error gives: what it missed, and what it quotes. */
export function namedBy({ missing, message }: ErrorSignature): string[] {
  const quoted = message.slice(0, COMPLAINT).matchAll(/(?<!\w)['"`‘]([^\s'"`’]{2,200})['"`’]/g)
  return [...new Set([missing ?? [], Array.from(quoted, ([, name = '']) => name)].flat())]
}

function refusedOf({ error, shell }: Fault, failed: Words, worked: Words): string | undefined {
  const gone = failed.values.filter(value => !worked.values.includes(value))
  const isGone = (name: string): boolean =>
    gone.some(value => value.includes(name)) && !worked.values.some(value => value.includes(name))
  // Some errors list the paths at fault on lines of their own.
  const listed = new Set(shell.output.slice(0, COMPLAINT).split(/\s+/).filter(isPathLike))
  const isListed = (value: string): boolean => isPathLike(value) && listed.values().some(path => isWithin(value, path))
  return namedBy(error).find(isGone) ?? error.missing ?? gone.find(isListed)
}

/** A refused option may give way to anything. A refused name only to one like it, or to nothing among others. */
function mendsTheWord(fault: Fault, { run }: Attempt, { removed, added }: Difference, refused = ''): boolean {
  const wrong = removed.find(part => isRefused(part, refused))
  if (!wrong || isOption(refused) || wrong.role === 'wrapper' || wrong.role === 'setting') return true
  // Where a file is sought in the wrong place, the lesson is about the path and not about the command.
  if (fault.step.lookups?.missing.length) return false
  const instead = added.filter(({ role }) => role !== 'setting' && role !== 'wrapper')
  if (instead.length === 0) return wrong.role === 'option' || fault.program.words.filter(isPathLike).length > 1
  const tried = fault.run?.command
  const isSpelledOut =
    fault.error.category === 'usage' && removed.length === 1 && added.length === 1 && instead[0]?.text[0] === refused[0]
  return (
    isSpelledOut ||
    (!isPathLike(refused) && !!tried && isProjectCheck(tried) && tried.purpose === run?.command.purpose) ||
    instead.some(({ values }) =>
      values.some(value => resembles(refused, value) && withoutNumbers(value) !== withoutNumbers(refused)),
    )
  )
}

/** One address gave way to a like one of another form, and not merely with other numbers in it. */
function mendsAnAddress({ removed, added }: Difference): boolean {
  const [from = '', to = ''] = [removed, added].map(parts => (parts.length === 1 ? parts[0]?.values.join(' ') : ''))
  const [before, after] = [from, to].map(address => new Set(withoutNumbers(address).split('/')))
  const isAddress = /^[\w{}:/-]+$/.test(from + to) && from.split('/').length > 2
  return isAddress && withoutNumbers(from) !== withoutNumbers(to) && !!after && !!before?.isSubsetOf(after)
}

/** Another program does the same job if it is given the same operands, or takes the same place in a pipe. */
function standsIn(
  fault: Fault,
  { program, run, step }: Attempt,
  failed: Words,
  worked: Words,
  change: Difference,
): boolean {
  const { error, shell } = fault
  const name = nameOfProgram(program)
  const isOld = shell.programs.some(other => nameOfProgram(other) === name)
  if (!/^(?:command-not-found|usage|bad-interpreter)$/.test(error.category) || isOld || ONLY_ASKS.test(name))
    return false
  if (fault.run && run && fault.run.command.purpose !== run.command.purpose) return false
  if (fault.program.fedBy) return true
  const operands = failed.values.slice(failed.start + 1).filter(value => !isOption(value))
  const isNext = step.n === fault.step.n + 1
  return (
    operands.length > 0 &&
    operands.every(value => worked.values.includes(value)) &&
    !change.added.some(({ role }) => role === 'operand') &&
    (resembles(name, failed.head[0] ?? '') ||
      (error.category === 'command-not-found' && (isNext || operands.length > 1)))
  )
}

/** A command that works on other things, or on fewer, corrects nothing. */
function keepsTheJob({ run, error }: Fault, attempt: Attempt, { removed, added }: Difference): boolean {
  const selectors = attempt.run?.command.selectors ?? []
  const isThing = ({ role, values: [value = ''] }: Part): boolean =>
    role === 'operand' &&
    !isLongText(value) &&
    (!run || !/^[a-z]+$/.test(value) || !run.command.launcher.includes(value))
  const isNewThing = (part: Part): boolean => isThing(part) && !attempt.run?.command.launcher.includes(part.text)
  return (
    selectors.length <= (run?.command.selectors.length ?? 0) &&
    !removed.some(isThing) &&
    (!added.some(isNewThing) || (error.category === 'usage' && removed.length === 0)) &&
    !added.some(({ role, values }) => role !== 'wrapper' && CHECKS_LESS.test(nameOf(values[0] ?? '')))
  )
}

/** The less sure it is that an error would have come again, the more the change must answer to it. */
function explains(
  { error, shell }: Fault,
  { run }: Attempt,
  { removed, added, quoted }: Difference,
  moved: boolean,
): boolean {
  const matters = ({ values }: Part): boolean => !onlyShows(values[0] ?? '')
  const parts = [...removed, ...added].filter(matters)
  const told = namesIn(error.message)
  const isTold = parts.some(({ text }) => [...namesIn(text)].some(name => name.length > 3 && told.has(name)))
  if (!error.distinctive) return false
  if (isRefusal(error) && !PASSES_BY_ITSELF.test(error.message)) return parts.length > 0 || moved || quoted.length > 0
  const setsTheScene = parts.some(
    ({ role, text }) => role === 'setting' || (role === 'wrapper' && !/^(?:time|nice)/.test(text)),
  )
  const { tests, failedTests } = shell.reading
  if (tests?.failed || failedTests.length > 0) return isTold || (error.nature === 'environment' && setsTheScene)
  if (error.files.length > 0 && error.nature === 'code') return run?.outcome === 'passed' && (isTold || setsTheScene)
  return isTold || setsTheScene || (!PASSES_BY_ITSELF.test(error.message) && (parts.length > 0 || moved))
}

/** Code that one subcommand cannot compile, and another can: `go build`, then `go test -c`, on the same package. */
function compilesMore({ run: failed, error }: Fault, { run }: Attempt, words: Words): boolean {
  return (
    error.distinctive &&
    failed?.command.purpose === 'build' &&
    run?.outcome === 'passed' &&
    /^(?:build|test)$/.test(run.command.purpose) &&
    !run.command.need &&
    words.values.some(isPathLike)
  )
}
