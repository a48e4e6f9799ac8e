import { argumentsOf, coversTargets, isProjectCheck, type Job } from '../analysis/command/job.ts'
import { isSafeToOffer } from '../analysis/command/safety.ts'
import { isOutside } from '../analysis/paths.ts'
import type { Cure } from './cure.ts'
import type { Lasting } from './lasting.ts'
import type { Carry, Spelling } from './records.ts'
import { couldNotRun, saysWhy } from './recoveries.ts'
import { type CheckRun, type Moment, runsOf } from './timeline.ts'

/** A command that could not do its job, and the one that did. */
export interface Substitution {
  failure: CheckRun
  standIn: CheckRun
}

/** Further on than this, another command is no longer an answer to the one that failed. */
const FURTHEST_STAND_IN = 12

export function substitutionsOf(timeline: Moment[], lasting: Lasting): Substitution[] {
  const runs = runsOf(timeline)
  return runs.flatMap((failure, i) => {
    if (!couldNotRun(failure)) return []
    const standIn = runs
      .slice(i + 1)
      .find(run => run.position - failure.position <= FURTHEST_STAND_IN && standsIn(run, failure))
    if (!standIn) return []
    // With the same runner, what happened in between may be the real cure.
    const between = timeline.slice(failure.at + 1, standIn.at)
    const isUnclear =
      between.some(moment => moment.is === 'run' && moment.job.purpose === 'setup' && moment.outcome === 'passed') ||
      (failure.reading.errors[0]?.nature !== 'launch' && lasting.edits.some(edit => between.includes(edit)))
    return isUnclear && standIn.job.runner === failure.job.runner ? [] : [{ failure, standIn }]
  })
}

export function substituteCure({ failure, standIn }: Substitution): Cure[] {
  const [tried, used] = [failure.job, standIn.job]
  const [error] = failure.reading.errors
  const isOffered = isSafeToOffer(used.text) && !isOutside(used.folder) && used.inline === undefined
  if (!error || !isOffered) return []
  const carries = carryOf(tried, used)
  const spelling = ({ runner, launcher, options, folder }: Job): Spelling => ({ runner, launcher, options, folder })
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

function carryOf(tried: Job, used: Job): Carry {
  if (used.runner === tried.runner || !(isProjectCheck(tried) || tried.purpose === 'fix')) return 'arguments'
  const [[path], [name]] = [tried.scope, used.scope]
  if (name === undefined) return path === undefined ? 'targets' : 'nothing'
  const at = name.includes('/') ? -1 : (path?.replace(/\.\w+$/, '').lastIndexOf(name.replaceAll('.', '/')) ?? -1)
  return path?.includes('/') && at >= 0 ? { modulesUnder: path.slice(0, at) } : 'targets'
}

/** Whether a run got as far as its own verdict. */
function didItsJob(run: CheckRun): boolean {
  const { outcome, reading, job } = run
  if (outcome !== 'failed') return outcome === 'passed'
  if (couldNotRun(run)) return false
  return job.purpose === 'test' ? !!reading.tests : isProjectCheck(job) && reading.verdict === 'failed' && saysWhy(run)
}

function standsIn(run: CheckRun, failure: CheckRun): boolean {
  const [tried, used] = [failure.job, run.job]
  if (!didItsJob(run) || (run.scratch && !failure.scratch)) return false
  const spelling = (job: Job): string => [job.folder, ...job.launcher].join(' ').replace(/ \.\//g, ' ')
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
