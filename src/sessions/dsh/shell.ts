import { exitedWell } from '../exits.ts'
import { type Fields, fields, number, string } from '../json.ts'
import type { ShellEnd, ShellStep } from '../types.ts'
import { type Call, folderIn, type Result, stepBase } from './call.ts'
import { exited, readOneShot, readPersistent, type ShellText, unfinished } from './markers.ts'

export type ShellCommand = Pick<ShellStep, 'kind' | 'dialect' | 'command' | 'cwd' | 'persistent'>

/** Both kinds of shell go by the same tool names, but the persistent one takes nothing besides the command. */
const ONE_SHOT_ARGUMENTS = ['description', 'workdir', 'timeoutMs', 'run_in_background']

export function commandOf({ tool, args, cwd }: Pick<Call, 'tool' | 'args' | 'cwd'>): ShellCommand | undefined {
  if ((tool !== 'bash' && tool !== 'pwsh') || typeof args.command !== 'string') return undefined
  const persistent = ONE_SHOT_ARGUMENTS.every(name => args[name] === undefined)
  return { kind: 'shell', dialect: tool, command: args.command, cwd: folderIn(cwd, string(args.workdir)), persistent }
}

/** The step, and the job's id where the command goes on in the background. */
export function shellStep(call: Call, command: ShellCommand, result: Result): { step: ShellStep; jobId: string } {
  const value = fields(result.value)
  const cwd = string(value.cwd ?? result.meta.cwd) || command.cwd
  const persistent = result.value === undefined ? command.persistent && !call.settled : typeof result.value === 'string'
  const { output, end, jobId } = persistent ? readPersistent(result.text) : readRun(call, result)
  const unmarked = result.isError ? endOfError(result) : exited(0)
  return { step: { ...stepBase(call, output), ...command, cwd, persistent, end: end ?? unmarked }, jobId: jobId ?? '' }
}

function readRun({ args, settled }: Call, result: Result): ShellText {
  const started = args.run_in_background === true && /^started background job (\S+)/.exec(result.text)
  if (started) return { output: '', end: unfinished('running'), jobId: started[1] }
  const value = fields(result.value)
  const live = endOfValue(value)
  if (live) {
    const { output } = readOneShot(result.text, exitedWell(live))
    return { output, end: live, jobId: string(value.jobId) }
  }
  const marked = readOneShot(result.text, false)
  // A job's record knows the exit code, but nothing of a timeout or a denial.
  if (!settled || result.isError || marked.end?.status === 'unfinished') return marked
  return { output: exitedWell(settled) ? readOneShot(result.text, true).output : marked.output, end: settled }
}

function endOfValue(value: Fields): ShellEnd | undefined {
  if (value.kind === 'background' || value.kind === 'promoted') return unfinished('running')
  if (value.kind !== 'foreground') return undefined
  if (value.timedOut) return unfinished('timeout')
  if (fields(value.sandbox).denied) return unfinished('denied')
  const code = number(value.exitCode)
  return code === undefined || value.signal || value.stopped || value.aborted ? unfinished('killed') : exited(code)
}

function endOfError({ errorCode }: Result): ShellEnd {
  if (errorCode === 'TOOL_TIMEOUT') return unfinished('timeout')
  if (errorCode === 'ABORTED' || errorCode === 'TOOL_OUTCOME_UNKNOWN') return unfinished('killed')
  return unfinished(errorCode === 'APPROVAL_REJECTED' ? 'denied' : 'not-run')
}
