import type { ShellStep } from '../session/types.ts'
import type { Outcome } from './acts.ts'
import type { Job } from './command/job.ts'
import type { Plan, PlannedJob } from './command/plan.ts'
import type { OutputReading } from './output/types.ts'

/** Filters that keep the end of the output, where a failure shows. */
const KEEPS_THE_END = /^(?:tail|cat|tee|select-object)$/i
const SHORT_OUTPUT_LINES = 5

/** How each job of one command line ended. They share one output and one exit code. */
export function outcomesOf(jobs: PlannedJob[], plan: Plan, step: ShellStep, reading: OutputReading): Outcome[] {
  if (step.end.status === 'unfinished') return jobs.map(() => 'none')
  const code = step.end.status === 'exited' ? step.end.code : undefined
  const isVouched = ({ invocation, foreign }: PlannedJob): boolean =>
    code === 0 && invocation.vouched && !(foreign && reading.verdict === 'failed')
  const suspects = jobs.filter(planned => !isVouched(planned) && !planned.invocation.background)
  const culprit = culpritOf(suspects, plan, code, reading)

  return jobs.map(planned => {
    const { job, invocation } = planned
    if (invocation.background || (job.purpose === 'test' && reading.verdict === 'ran-nothing')) return 'none'
    if (isVouched(planned)) return 'passed'
    if (planned === culprit) return 'failed'
    if (job.purpose === 'test' && reading.tests)
      return reading.tests.failed === 0 && reading.tests.passed > 0 ? 'passed' : 'none'
    if (culprit) return invocation.vouched && jobs.indexOf(planned) < jobs.indexOf(culprit) ? 'passed' : 'none'
    return reading.verdict === 'passed' || passedQuietly(planned, step, code, reading) ? 'passed' : 'none'
  })
}

function culpritOf(
  suspects: PlannedJob[],
  { last }: Plan,
  code: number | undefined,
  reading: OutputReading,
): PlannedJob | undefined {
  if (reading.verdict === 'failed') return suspects.find(({ job }) => explains(reading, job)) ?? suspects.at(-1)
  if (!code) return undefined
  // With no word from a tool, only the exit code accuses, and it may be that of a later `grep`.
  const accused = suspects.filter(({ invocation }) => invocation.vouched)
  const isSure = reading.errors.length > 0 && reading.verdict !== 'passed'
  return accused.findLast(({ invocation }) => isSure || invocation === last)
}

/** Whether the failure is of the sort that this job gives. */
function explains({ errors: [error], tests }: OutputReading, job: Job): boolean {
  if (error?.nature === 'launch') return !!error.missing && job.text.includes(error.missing)
  if (tests?.failed) return job.purpose === 'test'
  if (error?.nature === 'style') return job.purpose === 'lint' || job.purpose === 'commit'
  return !!error && job.runner.includes(error.tool)
}

/** Compilers and installers say nothing when all is well, so an end of output with no error in it is a pass. */
function passedQuietly(
  { job, invocation }: PlannedJob,
  step: ShellStep,
  code: number | undefined,
  reading: OutputReading,
): boolean {
  if (job.purpose === 'test' || code || reading.errors.length > 0 || invocation.redirects.length > 0) return false
  if (code !== undefined && invocation.pipedTo.length === 0 && /\/dev\/null|\|\|/.test(step.command)) return false
  const isShort = step.output.split('\n', SHORT_OUTPUT_LINES + 1).length < SHORT_OUTPUT_LINES
  return invocation.pipedTo.every(filter => KEEPS_THE_END.test(filter) || (filter === 'head' && isShort))
}
