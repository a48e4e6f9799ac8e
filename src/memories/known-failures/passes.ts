import { coversTargets } from '../../analysis/command/command.ts'
import { narrowingOptions } from '../../analysis/command/modes.ts'
import { listsEveryFailure } from '../../analysis/output/read.ts'
import type { OutputReading } from '../../analysis/output/types.ts'
import { isSameFile } from '../../analysis/paths.ts'
import type { CheckRun } from '../../analysis/task/timeline.ts'
import { isInFailedFile, isInTemporaryFolder, testFailure } from './failures.ts'
import { ranTooFew } from './reach.ts'
import type { KnownFailure } from './record.ts'

/**
 * Whether a run that does not report a failure shows it gone. This errs on the side of forgetting: to call a new
 * failure old would hide a real fault. `isInHand` is whether the task saw it fail, and has edited since.
 */
export function showsGone(check: CheckRun, known: KnownFailure, isInHand: boolean): boolean {
  const { command, outcome, reading, filtered } = check
  const { sort, id, name, file, run } = known
  // A file in a temporary folder has not passed when it is not there.
  if (sort === 'refusal' || isInTemporaryFolder(file)) return false
  const isNamed = command.scope
    .map(target => target.replace(/:\d+$/, ''))
    .some(target => (file || name).includes(target) || isSameFile(target, file))
  const holdsIt = coversTargets(command, run) || (isNamed && command.selectors.length === 0)
  if (sort === 'test') {
    if ([id, name, file].some(test => passedIn(reading).has(test))) return true
    if (reading.failedTests.some(test => isInFailedFile(known, test))) return false
    if (!isInHand && ranTooFew(known, check)) return false
    return (
      command.purpose === 'test' &&
      holdsIt &&
      (outcome === 'passed' || (outcome === 'failed' && listsEveryFailure(reading)))
    )
  }
  if (!run.runners.includes(command.runner) || !holdsIt || outcome === 'none') return false
  if (!narrowingOptions(command).every(option => run.selectors.includes(option))) return false
  const { diagnostics, problems } = reading
  if (sort === 'stop') return outcome === 'passed' || !!reading.tests
  if (problems)
    return (
      problems[sort === 'error' ? 'errors' : 'warnings'] === 0 ||
      problems.errors + problems.warnings <= diagnostics.filter(({ message }) => message).length
    )
  // A compiler repeats its warnings only for what it builds anew, and a failed run may have stopped early.
  return outcome === 'passed' && (sort === 'error' || (!filtered && command.purpose !== 'build'))
}

const PASSED = new WeakMap<OutputReading, Set<string>>()

/** Names and ids. Every failure on record is held against every run, and a run may list thousands of tests. */
function passedIn(reading: OutputReading): Set<string> {
  const passed = PASSED.get(reading) ?? new Set(reading.passedTests.flatMap(test => [test, testFailure(test).id]))
  PASSED.set(reading, passed)
  return passed
}
