import type { ShellStep } from '../sessions/types.ts'
import { blameFor, ownPart } from './command/blame.ts'
import type { Invocation } from './command/parse.ts'
import type { PlannedCommand, Program } from './command/plan.ts'
import { endsWell, printedBy, statusEchoedFor } from './command/proof.ts'
import type { Outcome } from './effects.ts'
import type { OutputReading } from './output/types.ts'

/** One command line that has run. Its commands share one output and one exit code. */
export interface RanLine {
  commands: PlannedCommand[]
  programs: Program[]
  step: Pick<ShellStep, 'end' | 'output'>
  reading: OutputReading
}

/** These exit with 0 whatever they are fed. */
const PASSIVE_FILTERS = ['tail', 'head', 'cat', 'tee']
/** A longer line is a script, whose output cannot be dealt out. */
const MOST_COMMANDS = 50

/** How each command of the line ended, and the part of the output's reading that is its own. */
export function resultsOf(line: RanLine): { outcome: Outcome; reading: OutputReading }[] {
  const { commands, programs, step, reading } = line
  if (step.end.status === 'unfinished' || commands.length > MOST_COMMANDS)
    return commands.map(() => ({ outcome: 'none', reading }))
  const code = step.end.status === 'exited' ? step.end.code : undefined
  const statusOf = ({ invocation }: PlannedCommand): number | undefined =>
    code === 0 && invocation.vouched ? 0 : statusEchoedFor(invocation, programs, step.output)
  const shownToPass = predecessors(programs.filter(program => program.after && printedBy(program, step.output)))
  const isProven = (planned: PlannedCommand): boolean =>
    (statusOf(planned) === 0 || shownToPass.has(planned.invocation)) &&
    !(planned.invocation.foreign && reading.verdict === 'failed') &&
    // pnpm exits with 0 where its filter chooses nothing.
    !(planned.command.workspace && reading.errors[0]?.category === 'no-package')
  const unreached = code ? unreachedEnd(programs) : undefined
  const suspects = commands.filter(
    planned => !isProven(planned) && !planned.invocation.background && planned.invocation !== unreached,
  )
  const blame = blameFor(suspects, line, code)
  const failed = new Set([...blame.culprits, ...suspects.filter(statusOf)])
  const beforeFailure = predecessors([...failed].map(({ invocation }) => invocation))
  const failures = new Set<Invocation>([...failed].map(({ invocation }) => invocation))
  const isCutOff = ({ invocation }: PlannedCommand): boolean =>
    invocation === unreached || !predecessors([invocation]).isDisjointFrom(failures)

  const outcomeOf = (planned: PlannedCommand): Outcome => {
    const { command, invocation } = planned
    if (invocation.background || (command.purpose === 'test' && reading.verdict === 'ran-nothing')) return 'none'
    if (isProven(planned)) return 'passed'
    if (failed.has(planned)) return 'failed'
    if (isCutOff(planned)) return 'none'
    // Where the culprit is a guess, an earlier check may be the real one.
    if (beforeFailure.has(invocation)) return blame.isSure || command.purpose === 'setup' ? 'passed' : 'none'
    if (command.purpose === 'test' && reading.tests)
      return reading.tests.failed === 0 && reading.tests.passed > 0 ? 'passed' : 'none'
    return failed.size === 0 && endsWell(planned, line, code) ? 'passed' : 'none'
  }
  return commands.map(planned => ({
    outcome: outcomeOf(planned),
    reading: commands.length === 1 ? reading : ownPart(planned, line, failed, isCutOff(planned)),
  }))
}

/** The programs that had to succeed for these to start. */
function predecessors(invocations: Invocation[]): Set<Invocation> {
  const found = new Set<Invocation>()
  for (const invocation of invocations) {
    for (let before = invocation.after; before && !found.has(before); before = before.after) found.add(before)
  }
  return found
}

/** Had `b` started, `a && b | tail` would have exited with 0. This is `b`. */
function unreachedEnd(programs: Program[]): Invocation | undefined {
  let first: Invocation | undefined = programs.at(-1)
  if (!first?.fedBy || !PASSIVE_FILTERS.includes(first.words[0] ?? '')) return undefined
  while (first.fedBy) first = first.fedBy
  return first.after && !first.vouched ? first : undefined
}
