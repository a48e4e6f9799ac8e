import { covers } from '../command/command.ts'
import type { Change, Run } from '../effects.ts'
import { changedLines } from '../patch.ts'
import { isTestPath } from '../paths.ts'

const SKIPS_A_TEST =
  /\.skip\b|\.only\(|\.todo\(|\bx(?:it|describe|test)\(|@(?:\w+\.)*(?:skip|xfail|Disabled|Ignore)|#\[ignore|t\.Skip|skip:true|skipTest\(/
const DEFINES_A_TEST = /^(?:(?:async)?deftest|(?:it|test)\(|funcTest|#\[(?:tokio::)?test\]|@Test)/
const ASSERTS = /^(?!#|\/\/|\/?\*)\S{0,40}?(?:[Aa]ssert|expect\(|require\.|\.[Ss]hould|t\.(?:Error|Fatal))/

/** Whether a check went green because tests were deleted, skipped or emptied by the edits between two runs. */
export function weakensTests(failure: Run, pass: Run, edits: Change[]): boolean {
  const [before, after] = [failure.reading.tests, pass.reading.tests]
  const isSameRun = covers(pass.command, failure.command) && covers(failure.command, pass.command)
  if (before && after && isSameRun && pass.outcome === 'passed') {
    if (after.skipped > before.skipped && before.passed > 0) return true
    if (after.passed < before.passed + Math.min(1, before.failed)) return true
  }
  if (failure.command.purpose !== 'test' && failure.command.purpose !== 'commit') return false
  return edits.some(({ hunks, op, path }) => {
    const { added, removed } = changedLines(hunks)
    const count = (lines: string[], pattern: RegExp): number => lines.filter(line => pattern.test(line)).length
    const isEmptied =
      isTestPath(path) && (op === 'delete' || (count(removed, ASSERTS) > 0 && count(added, ASSERTS) === 0))
    return isEmptied || count(removed, DEFINES_A_TEST) > count(added, DEFINES_A_TEST) || count(added, SKIPS_A_TEST) > 0
  })
}
