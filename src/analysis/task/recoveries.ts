import { checkKey, covers } from '../command/command.ts'
import type { Run } from '../effects.ts'
import { changedLines } from '../patch.ts'
import { isTestPath } from '../paths.ts'
import { type CheckRun, type Edit, type PlacedEffect, runsOf } from './timeline.ts'

/** A failure, and the later run that shows it gone. */
export interface Recovery {
  failure: CheckRun
  /** The first run of the same check that no longer shows the error. It may still fail in another way. */
  cleared: CheckRun
  pass: CheckRun
}

const SKIPS_A_TEST =
  /\.skip\b|\.only\(|\.todo\(|\bx(?:it|describe|test)\(|@(?:\w+\.)*(?:skip|xfail|Disabled|Ignore)|#\[ignore|t\.Skip|skip:true|skipTest\(/
const DEFINES_A_TEST = /^(?:(?:async)?deftest|(?:it|test)\(|funcTest|#\[(?:tokio::)?test\]|@Test)/

/** The first failure of each kind that a later run of the same check no longer has. */
export function recoveriesOf(timeline: PlacedEffect[]): Recovery[] {
  const runs = runsOf(timeline).filter(run => !run.stashed && run.outcome !== 'none')
  const open = new Map<string, number>()
  return runs.flatMap((failure, i) => {
    const key = `${checkKey(failure.command)}\0${errorKey(failure)}`
    if (failure.outcome !== 'failed' || (open.get(key) ?? -1) > failure.at) return []
    // `eslint --fix` is what mends `eslint`, not its rerun.
    const isFixer = (run: CheckRun): boolean => run.command.purpose === 'fix' && failure.command.purpose !== 'fix'
    const reruns = runs.slice(i + 1).filter(run => repeats(run, failure) && !isFixer(run))
    const pass = reruns.find(run => run.outcome === 'passed')
    open.set(key, pass?.at ?? Number.POSITIVE_INFINITY)
    const cleared = reruns.find(
      run => run === pass || (saysWhy(run) && !run.reading.errors.some(error => error.key === errorKey(failure))),
    )
    return pass && cleared ? [{ failure, cleared, pass }] : []
  })
}

/** Whether `run` does again what made `failure` fail. */
export function repeats(run: Run, failure: Pick<Run, 'command' | 'reading'>): boolean {
  if (covers(run.command, failure.command)) return true
  // A narrower run counts when it holds every test that failed.
  const { failedTests, errors } = failure.reading
  const isAbout = (target: string, test: string): boolean =>
    test.includes(target) || !!errors[0]?.files.includes(target)
  return (
    covers(failure.command, run.command) &&
    run.command.selectors.length === failure.command.selectors.length &&
    failedTests.length > 0 &&
    failedTests.every(test => run.command.scope.some(target => isAbout(target, test)))
  )
}

/** Whether the check went green because tests were deleted or skipped. */
export function isHollow({ failure, pass }: Recovery, edits: Edit[]): boolean {
  const [before, after] = [failure.reading.tests, pass.reading.tests]
  if (before && after && covers(pass.command, failure.command) && covers(failure.command, pass.command)) {
    if (after.skipped > before.skipped && before.passed > 0) return true
    if (after.passed < before.passed + Math.min(1, before.failed)) return true
  }
  return edits.some(edit => {
    if (edit.at < failure.at || edit.at > pass.at) return false
    const { added, removed } = changedLines(edit.hunks)
    const tests = (lines: string[]): number => lines.filter(line => DEFINES_A_TEST.test(line)).length
    const losesTests = tests(removed) > tests(added) || (edit.op === 'delete' && isTestPath(edit.path))
    return (
      (failure.command.purpose === 'test' || failure.command.purpose === 'commit') &&
      (losesTests || added.some(line => SKIPS_A_TEST.test(line)))
    )
  })
}

export function couldNotRun({ outcome, reading: { errors, tests }, scratch }: Run): boolean {
  const nature = errors[0]?.nature
  return outcome === 'failed' && !tests?.passed && (nature === 'launch' || (nature === 'environment' && !scratch))
}

function errorKey(run: CheckRun): string {
  return run.reading.errors[0]?.key ?? ''
}

export function saysWhy(run: CheckRun): boolean {
  return run.reading.errors.some(error => error.category !== 'wrapper')
}
