import { isProjectCheck } from '../analysis/command/job.ts'
import { isSafeToOffer } from '../analysis/command/safety.ts'
import { baseName } from '../analysis/paths.ts'
import { digest } from '../text.ts'
import type { Fact } from './records.ts'
import type { Study } from './study.ts'
import { type CheckRun, runsOf } from './timeline.ts'

/** Options that only change how much is printed, or when a run stops. */
const INCIDENTAL =
  /^(?:--?$|-[vqxs]+$|--(?:verbos|quiet|silent|tb|colou?r|no-colou?r|reporter|bail|maxfail|failfast|pretty|nocapture)|-[vr] )/

/** The last word of a task on each command: that it works, or that it cannot even start. */
export function factsOf({ task, timeline, substitutions }: Study): Fact[] {
  const standIns = new Set(substitutions.map(({ standIn }) => standIn))
  const facts = new Map<string, Fact>()
  for (const run of runsOf(timeline)) {
    const { job, outcome, reading } = run
    const works = outcome === 'passed' || standIns.has(run)
    const cannotStart = outcome === 'failed' && reading.errors[0]?.nature === 'launch'
    const command = commandOf(run)
    const isOneTestFile = /^test_|[._](?:test|spec)\./.test(baseName(job.script ?? ''))
    const isWorthKnowing =
      (isProjectCheck(job) || job.purpose === 'fix') && !run.scratch && !isOneTestFile && isSafeToOffer(command)
    if (!isWorthKnowing || !(works || cannotStart) || (job.purpose === 'build' && job.targets.length > 0 && !job.need))
      continue
    const id = factId(job.folder, command)
    facts.set(id, {
      id,
      taskId: task.id,
      sessionId: task.sessionId,
      time: run.deed.time || task.time,
      purpose: job.purpose,
      runner: job.runner,
      command,
      folder: job.folder,
      works,
      targeted: job.targets.some(target => !isWholeTree(target)) && (facts.get(id)?.targeted ?? true),
      needs: job.need ? [job.need] : [],
    })
  }
  return [...facts.values()]
}

export function factId(folder: string, command: string): string {
  return digest(folder, command.replace(/^\.\//, ''))
}

/** The command without what was particular to this run. */
function commandOf({ job }: CheckRun): string {
  const options = job.options.filter(option => !INCIDENTAL.test(option))
  return [...job.launcher, ...options, ...job.targets.filter(isWholeTree)].join(' ')
}

function isWholeTree(target: string): boolean {
  return target === '.' || target === './...'
}
