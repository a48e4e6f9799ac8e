import { coversTargets } from '../../analysis/command/command.ts'
import type { AnalysedStep } from '../../analysis/effects.ts'
import { baseName } from '../../analysis/paths.ts'
import { redact } from '../../analysis/redact/index.ts'
import { isScratchScript } from '../../analysis/scripts.ts'
import type { Task } from '../../analysis/task/tasks.ts'
import { type CheckRun, type PlacedEffect, runsOf, timelineOf } from '../../analysis/task/timeline.ts'
import { digest } from '../../base/text.ts'
import { statusOf, type TreeStatus } from '../../git/tree.ts'
import type { Watcher } from '../kind.ts'
import type { KnownFailure } from './record.ts'

const MOST_A_RUN = 200
const LONGEST_ID = 400

/** Git's status just after a step whose tests failed before the task had changed anything. */
const STATUS_AFTER = new WeakMap<AnalysedStep, TreeStatus>()

export const watcher: Watcher = {
  async onStep({ step, task, repo }) {
    if (!repo || !step.effects.some(effect => effect.is === 'run' && effect.reading.failedTests.length > 0)) return
    const timeline = timelineOf(task.steps)
    if (runsOf(timeline).some(run => run.step === step && baselineOf(run, timeline)))
      STATUS_AFTER.set(step, await statusOf(repo))
  },
}

/** The task's last word on each test that it saw fail without its changes, or that is on record and then passed. */
export function failuresSeen(task: Task, timeline: PlacedEffect[], standing: KnownFailure[]): KnownFailure[] {
  const seen = new Map<string, KnownFailure>()
  for (const run of runsOf(timeline).filter(run => run.command.purpose === 'test' && run.outcome !== 'none')) {
    const own = { taskId: task.id, sessionId: task.sessionId, time: run.step.time }
    for (const red of [...standing, ...seen.values()].filter(red => showsGreen(run, red)))
      seen.set(red.id, { ...red, ...own, failing: false })
    const status = STATUS_AFTER.get(run.step)
    const baseline = run.outcome === 'failed' && !run.scratch ? baselineOf(run, timeline) : undefined
    if (baseline !== 'stashed' && !(baseline && status?.head && status.changed.size === 0)) continue
    // Apart from the word before it, a secret could no longer be told.
    const isPlain = redact(run.command.text) === run.command.text
    const { scope, selectors } = isPlain ? run.command : { scope: [], selectors: [] }
    const tests = committedFailures(run, timeline, status?.untracked ?? []).filter(test => test.length <= LONGEST_ID)
    for (const test of tests.slice(0, MOST_A_RUN)) {
      const id = digest(test)
      seen.set(id, { id, ...own, test, failing: true, commit: status?.head, run: { scope, selectors } })
    }
  }
  return [...seen.values()]
}

/**
 * Whether the task's own work can have had no part in a run: `untouched` if there is none yet, `stashed` if all
 * of it is set aside. Work that was committed stays through a stash.
 */
function baselineOf(run: CheckRun, timeline: PlacedEffect[]): 'untouched' | 'stashed' | undefined {
  const before = timeline.slice(0, run.at)
  const firstWork = before.findIndex(
    effect => effect.is === 'copy' || (effect.is === 'change' && !isScratchScript(effect.path)),
  )
  const stash = before.findLast(effect => effect.is === 'tree' && effect.op === 'stash')
  const isCommitted =
    firstWork >= 0 && before.slice(firstWork).some(effect => effect.is === 'tree' && effect.op === 'commit')
  if (run.stashed && stash?.is === 'tree' && stash.paths.includes('') && !isCommitted) return 'stashed'
  return firstWork < 0 ? 'untouched' : undefined
}

/** The failed tests that are not in files which Git does not have; a stash leaves those where they are. */
function committedFailures(run: CheckRun, timeline: PlacedEffect[], untracked: string[]): string[] {
  const made = timeline.flatMap(effect => (effect.is === 'change' && effect.op === 'create' ? [effect.path] : []))
  const stems = new Set(
    [...made, ...untracked].map(path => baseName(path.replace(/\/$/, '')).replace(/\..*/, '')).filter(Boolean),
  )
  const isLoose = (name: string): boolean => name.split(/[^\w-]+/).some(part => stems.has(part))
  // An id such as `TestParse` names no file, but the run's diagnostics do.
  const hasLooseFile = run.reading.errors.some(error => error.files.some(file => made.includes(file)))
  return hasLooseFile ? [] : run.reading.failedTests.filter(test => !isLoose(test))
}

/** Errs on the side of forgetting: to blame an old failure for a new one would hide a real fault. */
function showsGreen({ command, outcome, reading }: CheckRun, red: KnownFailure): boolean {
  if (reading.passedTests.includes(red.test)) return true
  if (reading.failedTests.includes(red.test)) return false
  const listsEveryFailure =
    outcome === 'failed' && !!reading.tests?.passed && reading.failedTests.length >= reading.tests.failed
  const mayHoldIt = coversTargets(command, red.run) || command.scope.some(target => red.test.includes(target))
  return mayHoldIt && (outcome === 'passed' || listsEveryFailure)
}
