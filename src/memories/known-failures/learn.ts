import { coversTargets, type Command } from '../../analysis/command/command.ts'
import { baseName } from '../../analysis/paths.ts'
import { isScratchScript } from '../../analysis/scripts.ts'
import type { CheckRun, PlacedEffect } from '../../analysis/task/timeline.ts'

/** A test that failed without any task's changes. */
export interface RedTest {
  test: string
  /** Unknown where only a log was read. */
  commit?: string | undefined
  sessionId: string
  taskId: string
  time: number
  /** The run that showed it. */
  command: Pick<Command, 'scope' | 'selectors'>
}

/**
 * Whether the task's own work can have had no part in a run: `untouched` if there is none yet, `stashed` if all
 * of it is set aside. Work that was committed stays through a stash.
 */
export function baselineOf(run: CheckRun, timeline: PlacedEffect[]): 'untouched' | 'stashed' | undefined {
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
export function committedFailures(run: CheckRun, timeline: PlacedEffect[], untracked: string[]): string[] {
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
export function showsGreen({ command, outcome, reading }: CheckRun, red: RedTest): boolean {
  if (reading.passedTests.includes(red.test)) return true
  if (reading.failedTests.includes(red.test)) return false
  const listsEveryFailure =
    outcome === 'failed' && !!reading.tests?.passed && reading.failedTests.length >= reading.tests.failed
  const mayHoldIt = coversTargets(command, red.command) || command.scope.some(target => red.test.includes(target))
  return mayHoldIt && (outcome === 'passed' || listsEveryFailure)
}
