import { isProjectCheck } from '../../analysis/command/command.ts'
import { isSafeToOffer } from '../../analysis/command/safety.ts'
import { baseName } from '../../analysis/paths.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { type CheckRun, runsOf } from '../../analysis/task/timeline.ts'
import { digest } from '../../base/text.ts'
import type { Fact } from './record.ts'

/** Options that only change how much is printed, or when a run stops. */
const INCIDENTAL =
  /^(?:--?$|-[vqxs]+$|--(?:verbos|quiet|silent|tb|colou?r|no-colou?r|reporter|bail|maxfail|failfast|pretty|nocapture)|-[vr] )/

/** The last word of a task on each command: that it works, or that it cannot even start. */
export function factsOf({ task, timeline, substitutions }: TaskAnalysis): Fact[] {
  const standIns = new Set(substitutions.map(({ standIn }) => standIn))
  const facts = new Map<string, Fact>()
  for (const run of runsOf(timeline)) {
    const { command, outcome, reading } = run
    const works = outcome === 'passed' || standIns.has(run)
    const cannotStart = outcome === 'failed' && reading.errors[0]?.nature === 'launch'
    const text = commandOf(run)
    const isOneTestFile = /^test_|[._](?:test|spec)\./.test(baseName(command.script ?? ''))
    const isWorthKnowing =
      (isProjectCheck(command) || command.purpose === 'fix') && !run.scratch && !isOneTestFile && isSafeToOffer(text)
    if (
      !isWorthKnowing ||
      !(works || cannotStart) ||
      (command.purpose === 'build' && command.targets.length > 0 && !command.need)
    )
      continue
    const id = factId(command.folder, text)
    facts.set(id, {
      id,
      taskId: task.id,
      sessionId: task.sessionId,
      time: run.step.time || task.time,
      purpose: command.purpose,
      runner: command.runner,
      command: text,
      folder: command.folder,
      works,
      targeted: command.targets.some(target => !isWholeTree(target)) && (facts.get(id)?.targeted ?? true),
      needs: command.need ? [command.need] : [],
    })
  }
  return [...facts.values()]
}

export function factId(folder: string, command: string): string {
  return digest(folder, command.replace(/^\.\//, ''))
}

/** The command without what was particular to this run. */
function commandOf({ command }: CheckRun): string {
  const options = command.options.filter(option => !INCIDENTAL.test(option))
  return [...command.launcher, ...options, ...command.targets.filter(isWholeTree)].join(' ')
}

function isWholeTree(target: string): boolean {
  return target === '.' || target === './...'
}
