import { argumentsOf, type Command, coversTargets, isProjectCheck } from '../command/command.ts'
import { areApart, languageOf } from '../command/languages.ts'
import type { Run } from '../effects.ts'
import { baseName } from '../paths.ts'
import type { NetEdits } from './net-edits.ts'
import { couldNotRun, saysWhy } from './recoveries.ts'
import { type CheckRun, type PlacedEffect, runsOf } from './timeline.ts'

/** A command that could not do its job, and the one that did. */
export interface Substitution {
  failure: CheckRun
  standIn: CheckRun
}

/** Further on than this, another command is no longer an answer to the one that failed. */
const FURTHEST_STAND_IN = 12

export function substitutionsOf(timeline: PlacedEffect[], netEdits: NetEdits): Substitution[] {
  const runs = runsOf(timeline)
  return runs.flatMap((failure, i) => {
    if (!couldNotRun(failure) || isAboutAnother(failure)) return []
    const standIn = runs
      .slice(i + 1)
      .find(run => run.position - failure.position <= FURTHEST_STAND_IN && standsIn(run, failure))
    if (!standIn) return []
    // What happened in between may be the real repair.
    const between = timeline.slice(failure.at + 1, standIn.at)
    const isSameRunner = standIn.command.runner === failure.command.runner
    const isSetUp = runsOf(between).some(run => run.command.purpose === 'setup' && run.outcome === 'passed')
    const isMended =
      failure.reading.errors[0]?.nature !== 'launch' &&
      (netEdits.edits.some(edit => between.includes(edit)) || runsOf(between).some(mayHaveMended))
    // Its own runner got going first, or had run tests already: the other is just the agent's next check.
    const isBeside =
      !isSameRunner &&
      (failure.reading.passedTests.length > 0 ||
        runsOf(between).some(
          run =>
            run.command.runner === failure.command.runner &&
            run.outcome !== 'none' &&
            !couldNotRun(run) &&
            run.reading.verdict !== 'unknown',
        ))
    return (isSameRunner && isSetUp) || isMended || isBeside ? [] : [{ failure, standIn }]
  })
}

/** A script of the project may do its work without a word. It gets no credit, and neither does what ran next. */
export function mayHaveMended({ changedState, outcome, scratch, command }: Run): boolean {
  return (
    changedState || (outcome === 'passed' && !scratch && !!command.need && /^(?:script|other)$/.test(command.purpose))
  )
}

/** Whether it was a file that it was given, or another program of its line or script, that failed. */
function isAboutAnother({
  command,
  reading: {
    errors: [error],
  },
}: CheckRun): boolean {
  const isTarget = error?.category === 'no-such-file' && command.targets.includes(error.missing ?? '')
  return (
    isTarget ||
    error?.category === 'refused' ||
    (!!error?.program && !command.text.includes(error.program) && !command.text.includes(error.missing ?? '\0'))
  )
}

/** Whether a run got as far as its own verdict. */
function didItsJob(run: CheckRun): boolean {
  const { outcome, reading, command } = run
  if (outcome !== 'failed') return outcome === 'passed'
  if (couldNotRun(run)) return false
  return command.purpose === 'test'
    ? !!reading.tests
    : isProjectCheck(command) && reading.verdict === 'failed' && saysWhy(run)
}

function isForAnotherPackage(used: Command, tried: Command): boolean {
  const [then = '', now = ''] = [tried.workspace, used.workspace ?? used.workFolder].map(name => baseName(name ?? ''))
  const isSameFolder = used.workFolder !== '' && used.workFolder === tried.workFolder
  return /^[\w-]+$/.test(then) && !isSameFolder && !then.includes(now) && !now.includes(then)
}

function standsIn(run: CheckRun, failure: CheckRun): boolean {
  const [tried, used] = [failure.command, run.command]
  if (!didItsJob(run) || (run.scratch && !failure.scratch)) return false
  if (areApart(languageOf(tried.launcher), languageOf(used.launcher))) return false
  const spelling = (command: Command): string => [command.folder, ...command.launcher].join(' ').replace(/ \.\//g, ' ')
  const [error] = failure.reading.errors
  if (error?.category !== 'no-package' && isForAnotherPackage(used, tried)) return false
  if (spelling(used) === spelling(tried)) {
    const isRefusedOption =
      used.selectors.length === tried.selectors.length &&
      tried.options.some(
        option => !used.options.includes(option) && error?.message.includes(option.split(/[= ]/, 1)[0] ?? ''),
      )
    return error?.nature === 'launch' && isRefusedOption
  }
  if (error?.nature !== 'launch')
    return used.purpose === tried.purpose && isProjectCheck(tried) && coversTargets(used, tried)
  if (used.runner === tried.runner) return true
  if (isProjectCheck(tried) || tried.purpose === 'fix') return used.purpose === tried.purpose
  // Nothing is known of either program, so only equal arguments show an equal purpose.
  const rest = argumentsOf(tried)
  return rest !== '' && used.text.endsWith(rest)
}
