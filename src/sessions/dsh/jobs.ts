import { string } from '../json.ts'
import type { ShellEnd, ShellStep } from '../types.ts'
import { type Call, type Result, stepBase } from './call.ts'
import { readJobNotice, readJobOutput } from './markers.ts'

interface Job {
  start: ShellStep
  output: string
  end?: ShellEnd | undefined
}

const MOST_JOBS = 64
/** A watcher can print for ever; the end of its output is what tells the outcome. */
const KEPT_CHARS = 256 * 1024

/** Commands that went on in the background. Each gives its real end once. */
export class Jobs {
  readonly #jobs = new Map<string, Job>()

  start(id: string, start: ShellStep, end: ShellEnd | undefined): void {
    this.#jobs.set(id, { start, output: start.output, end })
    const [oldest = ''] = this.#jobs.keys()
    if (this.#jobs.size > MOST_JOBS) this.#jobs.delete(oldest)
  }

  /** An end alone waits for the call that may still collect the output. Returns whether the job is known. */
  settle(id: string, end: ShellEnd | undefined): boolean {
    const job = this.#jobs.get(id)
    if (job) job.end ??= end
    return !!job
  }

  /** Job ids start afresh when a session is resumed, so a new job can have the id of one that was lost. */
  forget(id: string): void {
    this.#jobs.delete(id)
  }

  /** The job's last step, where this call is a `job_output` that finds it ended. */
  collect(call: Call, result: Result): ShellStep | undefined {
    if (call.tool !== 'job_output' || result.isError) return undefined
    const id = string(call.args.job_id)
    const { output, end } = readJobOutput(result.text)
    this.#append(id, output)
    const step = end && this.#close(id, end)
    return step && { ...step, ...stepBase(call, step.output), cwd: step.cwd }
  }

  notice(text: string, time: number): ShellStep[] {
    const { jobId = '', end, output, hasOutput } = readJobNotice(text)
    this.settle(jobId, end)
    this.#append(jobId, output)
    const step = end && hasOutput && this.#close(jobId, end)
    return step ? [{ ...step, time }] : []
  }

  /** The jobs that ended and that nobody collected. */
  uncollected(): ShellStep[] {
    return [...this.#jobs].flatMap(([id, { end }]) => (end && this.#close(id, end)) ?? [])
  }

  #append(id: string, output: string): void {
    const job = this.#jobs.get(id)
    if (job && output) job.output = `${job.output && `${job.output}\n`}${output}`.slice(-KEPT_CHARS)
  }

  #close(id: string, end: ShellEnd): ShellStep | undefined {
    const job = this.#jobs.get(id)
    this.#jobs.delete(id)
    return job && { ...job.start, output: job.output, end, startedBy: job.start.n }
  }
}
