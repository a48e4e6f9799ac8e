import { argumentsOf, coversTargets, isProjectCheck, type Command } from '../command/command.ts'
import { isSafeToOffer } from '../command/safety.ts'
import { isOutside } from '../paths.ts'
import type { RepairCandidate } from '../../memories/repairs/candidate.ts'
import type { NetEdits } from './net-edits.ts'
import type { Carry, Spelling } from '../../memories/summaries/record.ts'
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
    if (!couldNotRun(failure)) return []
    const standIn = runs
      .slice(i + 1)
      .find(run => run.position - failure.position <= FURTHEST_STAND_IN && standsIn(run, failure))
    if (!standIn) return []
    // With the same runner, what happened in between may be the real repair.
    const between = timeline.slice(failure.at + 1, standIn.at)
    const isUnclear =
      between.some(effect => effect.is === 'run' && effect.command.purpose === 'setup' && effect.outcome === 'passed') ||
      (failure.reading.errors[0]?.nature !== 'launch' && netEdits.edits.some(edit => between.includes(edit)))
    return isUnclear && standIn.command.runner === failure.command.runner ? [] : [{ failure, standIn }]
  })
}

export function substituteCandidates({ failure, standIn }: Substitution): RepairCandidate[] {
  const [tried, used] = [failure.command, standIn.command]
  const [error] = failure.reading.errors
  const isOffered = isSafeToOffer(used.text) && !isOutside(used.folder) && used.inline === undefined
  if (!error || !isOffered) return []
  const carries = carryOf(tried, used)
  const spelling = ({ runner, launcher, options, folder }: Command): Spelling => ({ runner, launcher, options, folder })
  const [from, to] = [spelling(tried), spelling(used)]
  if (carries === 'arguments' && to.runner !== from.runner) {
    Object.assign(to, { launcher: [used.text.slice(0, -argumentsOf(tried).length)], options: [] })
  }
  // Where only the launcher changed, the same change mends every command that it starts.
  const newWords = launcherChange(from, to).right.map(word => word.replace(/^\.\//, ''))
  const identity = [to.folder, ...(from.runner === to.runner ? newWords : [to.runner])]
  const uses = used.need?.path === tried.need?.path && from.runner === to.runner ? [] : [used]
  return [{ fix: { kind: 'substitute', from, to, carries }, identity, error, uses }]
}

/** The first words of two launchers, up to where they become the same. */
export function launcherChange(from: Spelling, to: Spelling): { wrong: string[]; right: string[] } {
  let shared = 0
  while (shared < from.launcher.length && from.launcher.at(-1 - shared) === to.launcher.at(-1 - shared)) shared++
  const start = ({ launcher }: Spelling): string[] => launcher.slice(0, launcher.length - shared)
  return { wrong: start(from), right: start(to) }
}

function carryOf(tried: Command, used: Command): Carry {
  if (used.runner === tried.runner || !(isProjectCheck(tried) || tried.purpose === 'fix')) return 'arguments'
  const [[path], [name]] = [tried.scope, used.scope]
  if (name === undefined) return path === undefined ? 'targets' : 'nothing'
  const at = name.includes('/') ? -1 : (path?.replace(/\.\w+$/, '').lastIndexOf(name.replaceAll('.', '/')) ?? -1)
  return path?.includes('/') && at >= 0 ? { modulesUnder: path.slice(0, at) } : 'targets'
}

/** Whether a run got as far as its own verdict. */
function didItsJob(run: CheckRun): boolean {
  const { outcome, reading, command } = run
  if (outcome !== 'failed') return outcome === 'passed'
  if (couldNotRun(run)) return false
  return command.purpose === 'test' ? !!reading.tests : isProjectCheck(command) && reading.verdict === 'failed' && saysWhy(run)
}

function standsIn(run: CheckRun, failure: CheckRun): boolean {
  const [tried, used] = [failure.command, run.command]
  if (!didItsJob(run) || (run.scratch && !failure.scratch)) return false
  const spelling = (command: Command): string => [command.folder, ...command.launcher].join(' ').replace(/ \.\//g, ' ')
  const [error] = failure.reading.errors
  if (spelling(used) === spelling(tried)) {
    const isRefusedOption = tried.options.some(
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
