import { type Fault, isRefusal, nameOfProgram } from '../faults.ts'
import { isLongText, isOption, isPathLike, nameOf, namesIn, onlyShows, resembles, type Words } from '../words.ts'
import type { Difference, Part } from './difference.ts'

import type { Attempt } from './judge.ts'

/** Corrections that an error does not point to, and that so need evidence of their own. */

const CHECKS_LESS =
  /skip|ignore|exclude|disable|allow-(?:fail|err)|exit-(?:zero|code)|max-warn|dry-run|help|version|^--?(?:short|list|only.*|no-(?:cov|check|lint|test|strict|type|audit|config|\w+rc$).*)$/i
const CHECKS_MORE = /strict|werror|warn|fatal|fail-(?:on|under)|^--?(?:race|check|cov.*|deny|D)$/i
/** What it was then given belongs to that one call. */
const ASKS_FOR_INPUT = /arguments are required|\barg\(s\)|at least \d+ arg/
const PASSES_BY_ITSELF =
  /time[ds]? ?out|temporar|try again|rate.limit|connect(?!.* does not exist)|network|\block|busy|in use|\b50[0234]\b/i
const ONLY_ASKS =
  /^(?:cd|ls|which|type|command|whereis|echo|printf|find|stat|file|test|\[|man|head|tail|wc|mkdir|touch)$/

/** Another program does the same job if it is given the same operands, or takes the same place in a pipe. */
export function standsIn(
  fault: Fault,
  { program, run, step }: Attempt,
  failed: Words,
  worked: Words,
  change: Difference,
): boolean {
  const { error, shell } = fault
  const name = nameOfProgram(program)
  const isOld = shell.programs.some(other => nameOfProgram(other) === name)
  if (isOld || ONLY_ASKS.test(name) || (fault.run && run && fault.run.command.purpose !== run.command.purpose))
    return false
  // One package manager for another, say. A check that another tool passes may just be a laxer one.
  const isOnlyRenamed = [...change.removed, ...change.added].every(({ role }) => role === 'program')
  if (isOnlyRenamed && fault.run?.command.purpose === 'setup')
    return error.distinctive && !PASSES_BY_ITSELF.test(error.message)
  if (!/^(?:command-not-found|usage|bad-interpreter)$/.test(error.category)) return false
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
export function keepsTheJob({ run, error }: Fault, attempt: Attempt, { removed, added }: Difference): boolean {
  const selectors = attempt.run?.command.selectors ?? []
  const isThing = ({ role, values: [value = ''] }: Part): boolean =>
    role === 'operand' &&
    value !== '--' &&
    !isLongText(value) &&
    (!run || !/^[a-z]+$/.test(value) || !run.command.launcher.includes(value))
  const isNewThing = (part: Part): boolean => isThing(part) && !attempt.run?.command.launcher.includes(part.text)
  return (
    selectors.length === (run?.command.selectors.length ?? 0) &&
    !removed.some(isThing) &&
    !removed.some(({ role, values }) => role === 'option' && CHECKS_MORE.test(nameOf(values[0] ?? ''))) &&
    (!added.some(isNewThing) ||
      (/^(?:usage|refused)$/.test(error.category) && removed.length === 0 && !ASKS_FOR_INPUT.test(error.message))) &&
    !added.some(({ role, values }) => role !== 'wrapper' && CHECKS_LESS.test(nameOf(values[0] ?? '')))
  )
}

/** The less sure it is that an error would have come again, the more the change must answer to it. */
export function explains(
  { error, shell }: Fault,
  { run }: Attempt,
  { removed, added, quoted }: Difference,
  moved: boolean,
): boolean {
  const matters = ({ values }: Part): boolean => !onlyShows(values[0] ?? '')
  const told = namesIn(error.message)
  const isNamed = ({ text }: Part): boolean => [...namesIn(text)].some(name => name.length > 3 && told.has(name))
  const parts = [...removed.filter(part => matters(part) || isNamed(part)), ...added.filter(matters)]
  const isTold = parts.some(isNamed)
  if (!error.distinctive) return false
  const isChanged = parts.length > 0 || moved || quoted.length > 0
  // Asking for other output can be just what avoids a refusal.
  if (isRefusal(error) && !PASSES_BY_ITSELF.test(error.message))
    return isChanged || added.some(({ values }) => values.length > 1)
  const setsTheScene = parts.some(
    ({ role, text }) => role === 'setting' || (role === 'wrapper' && !/^(?:time|nice)/.test(text)),
  )
  const { tests, failedTests } = shell.reading
  const isLasting = !PASSES_BY_ITSELF.test(error.message)
  if (tests?.failed || failedTests.length > 0)
    return isTold || (error.nature === 'environment' && (setsTheScene || (isLasting && parts.length > 0)))
  if (error.files.length > 0 && error.nature === 'code') return run?.outcome === 'passed' && (isTold || setsTheScene)
  return isTold || setsTheScene || (isLasting && isChanged)
}

/** Code that one subcommand cannot compile, and another can: `go build`, then `go test -c`, on the same package. */
export function compilesMore({ run: failed, error }: Fault, { run }: Attempt, words: Words): boolean {
  return (
    error.distinctive &&
    failed?.command.purpose === 'build' &&
    run?.outcome === 'passed' &&
    /^(?:build|test)$/.test(run.command.purpose) &&
    !run.command.need &&
    words.values.some(isPathLike)
  )
}
