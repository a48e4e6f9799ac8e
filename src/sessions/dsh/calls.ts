import type { ShellEnd, Step } from '../types.ts'
import type { Call, Result } from './call.ts'
import { toolStep } from './files.ts'
import { Jobs } from './jobs.ts'
import { commandOf, shellStep } from './shell.ts'

interface OpenCall extends Call {
  /** Its step was given by a live hook, or belongs to a fork's source. */
  told: boolean
  /** A hook reported it before the session did. */
  early: boolean
  /** The calls that its code-mode program made. */
  nestedIds: string[]
}

type NewCall = Omit<Call, 'n'>

/** Far more than a model runs at once. */
const MOST_OPEN = 1000

const NO_RESULT: Result = { text: '', isError: true, errorCode: 'TOOL_OUTCOME_UNKNOWN', meta: {} }

/** Pairs calls with results. An id may be used again, so it only means something while its call is open. */
export class Calls {
  readonly jobs = new Jobs()
  #open: OpenCall[] = []
  #count = 0

  begin(call: NewCall, rootId: string, inherited: boolean): void {
    this.#count++
    if (rootId) this.#find(rootId)?.nestedIds.push(call.callId)
    const early = this.#open.find(open => open.early && open.callId === call.callId)
    if (early) early.early = false
    else this.#add({ ...call, n: this.#count, told: inherited, early: false, nestedIds: [] })
  }

  /** The host's record of a process's end may come before its call's result. */
  settle(jobId: string, callId: string, end: ShellEnd | undefined): void {
    const call = this.#find(callId)
    if (!this.jobs.settle(jobId, end) && call) call.settled = end
  }

  /** The step for a live result. The call stays open, so that its logged result gives no second one. */
  report(call: NewCall, result: Result): Step {
    const open =
      this.#open.find(({ callId, told }) => callId === call.callId && !told) ??
      this.#add({ ...call, n: this.#count + 1, told: true, early: true, nestedIds: [] })
    open.told = true
    return this.#stepOf({ ...open, args: call.args }, result)
  }

  end(callId: string, result: Result): { steps: Step[]; nestedIds: string[] } {
    const call = this.#find(callId)
    if (!call) return { steps: [], nestedIds: [] }
    this.#open.splice(this.#open.indexOf(call), 1)
    return { steps: call.told ? [] : [this.#stepOf(call, result)], nestedIds: call.nestedIds }
  }

  /** The steps that no later event will complete: calls with no result, and jobs that nobody collected. */
  leftovers(): Step[] {
    const steps = this.#open.filter(call => !call.told).map(call => this.#stepOf(call, NO_RESULT))
    this.#open = []
    return [...steps, ...this.jobs.uncollected()]
  }

  #find(callId: string): OpenCall | undefined {
    return this.#open.find(call => call.callId === callId)
  }

  #add(call: OpenCall): OpenCall {
    if (this.#open.push(call) > MOST_OPEN) this.#open.shift()
    return call
  }

  #stepOf(call: Call, result: Result): Step {
    const command = commandOf(call)
    if (!command) return this.jobs.collect(call, result) ?? toolStep(call, result)
    const { step, jobId } = shellStep(call, command, result)
    if (jobId) this.jobs.start(jobId, step, call.settled)
    return step
  }
}
