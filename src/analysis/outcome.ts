import type { ShellStep } from '../sessions/types.ts'
import type { Command } from './command/command.ts'
import type { Plan, PlannedCommand } from './command/plan.ts'
import type { Outcome } from './effects.ts'
import type { OutputReading } from './output/types.ts'

/** Filters that keep the end of the output, where a failure shows. */
const KEEPS_THE_END = /^(?:tail|cat|tee|select-object)$/i
const SHORT_OUTPUT_LINES = 5

/** How each command of one line ended. They share one output and one exit code. */
export function outcomesOf(commands: PlannedCommand[], plan: Plan, step: ShellStep, reading: OutputReading): Outcome[] {
  if (step.end.status === 'unfinished') return commands.map(() => 'none')
  const code = step.end.status === 'exited' ? step.end.code : undefined
  const isVouched = ({ invocation }: PlannedCommand): boolean =>
    code === 0 && invocation.vouched && !(invocation.foreign && reading.verdict === 'failed')
  const suspects = commands.filter(planned => !isVouched(planned) && !planned.invocation.background)
  const culprit = culpritOf(suspects, plan, code, reading)

  return commands.map(planned => {
    const { command, invocation } = planned
    if (invocation.background || (command.purpose === 'test' && reading.verdict === 'ran-nothing')) return 'none'
    if (isVouched(planned)) return 'passed'
    if (planned === culprit) return 'failed'
    if (command.purpose === 'test' && reading.tests)
      return reading.tests.failed === 0 && reading.tests.passed > 0 ? 'passed' : 'none'
    if (culprit) return invocation.vouched && commands.indexOf(planned) < commands.indexOf(culprit) ? 'passed' : 'none'
    return reading.verdict === 'passed' || passedQuietly(planned, step, code, reading) ? 'passed' : 'none'
  })
}

function culpritOf(
  suspects: PlannedCommand[],
  { programs }: Plan,
  code: number | undefined,
  reading: OutputReading,
): PlannedCommand | undefined {
  if (reading.verdict === 'failed') return suspects.find(({ command }) => explains(reading, command)) ?? suspects.at(-1)
  if (!code) return undefined
  // With no word from a tool, only the exit code accuses, and it may be that of a later `grep`.
  const accused = suspects.filter(({ invocation }) => invocation.vouched)
  const isSure = reading.errors.length > 0 && reading.verdict !== 'passed'
  return accused.findLast(({ invocation }) => isSure || invocation === programs.at(-1))
}

/** Whether the failure is of the sort that this command gives. */
function explains({ errors: [error], tests }: OutputReading, command: Command): boolean {
  if (error?.nature === 'launch') return !!error.missing && command.text.includes(error.missing)
  if (tests?.failed) return command.purpose === 'test'
  if (error?.nature === 'style') return command.purpose === 'lint' || command.purpose === 'commit'
  return !!error && command.runner.includes(error.tool)
}

/** Compilers and installers say nothing when all is well, so an end of output with no error in it is a pass. */
function passedQuietly(
  { command, invocation }: PlannedCommand,
  step: ShellStep,
  code: number | undefined,
  reading: OutputReading,
): boolean {
  if (command.purpose === 'test' || code || reading.errors.length > 0 || invocation.redirects.length > 0) return false
  if (code !== undefined && invocation.pipedTo.length === 0 && /\/dev\/null|\|\|/.test(step.command)) return false
  const isShort = step.output.split('\n', SHORT_OUTPUT_LINES + 1).length < SHORT_OUTPUT_LINES
  return invocation.pipedTo.every(filter => KEEPS_THE_END.test(filter) || (filter === 'head' && isShort))
}
