/** The lines that DSH puts around a command's own output. */

import type { ShellEnd } from '../types.ts'

export interface ShellText {
  output: string
  /** Absent where no marker tells. */
  end?: ShellEnd | undefined
  jobId?: string | undefined
}

type Reason = Extract<ShellEnd, { status: 'unfinished' }>['reason']

export const unfinished = (reason: Reason): ShellEnd => ({ status: 'unfinished', reason })
export const exited = (code: number): ShellEnd => ({ status: 'exited', code })

/** No marker is longer, so no pattern ever runs over a long line. */
const MARKER_CHARS = 2000

/** Takes marker lines off the end of a text. A real marker is never followed by a newline. */
class Tail {
  text: string

  constructor(text: string) {
    this.text = text
  }

  take(marker: RegExp): RegExpExecArray | null {
    const start = this.text.lastIndexOf('\n') + 1
    const match = this.text.length - start > MARKER_CHARS ? null : marker.exec(this.text.slice(start))
    if (match) this.text = this.text.slice(0, Math.max(0, start - 1))
    return match
  }
}

/** An oversized result ends in a paragraph that says where the whole of it went. */
function unspilled(text: string): Tail {
  const tail = new Tail(text)
  if (tail.take(/^\((?:Omitted \d+ bytes|More bytes were omitted)\. Full formatted result stored at: /)) tail.take(/^$/)
  return tail
}

function takeSandbox(tail: Tail): ShellEnd | undefined {
  if (tail.take(/^\[sandbox: the sandbox runner itself failed /)) return unfinished('not-run')
  tail.take(/^\[sandbox: escalation available/)
  return tail.take(/^\[sandbox: file access denied under \S+ mode\]$/) ? unfinished('denied') : undefined
}

const STREAM_NOTICE =
  /^\[(?:stderr|(?:output truncated|some output was dropped from memory); full output: .*)\](?:\n|$)/gm

function bodyOf({ text }: Tail): string {
  return text === '(no output)' || text === '(no new output)' ? '' : text.replace(STREAM_NOTICE, '')
}

/** Where the command is known to have passed, whatever looks like a marker is its own output. */
export function readOneShot(text: string, passed: boolean): ShellText {
  const tail = unspilled(text)
  if (passed) return { output: bodyOf(tail) }
  const jobId = tail.take(/^\[still running after \d+ms; moved to background job (\S+)\]$/)?.[1]
  if (jobId) return { output: bodyOf(tail), end: unfinished('running'), jobId }
  const exit = tail.take(/^\[(?:exit code: (?:(-?[1-9]\d*)|null)|killed by signal: \w+)\]$/)
  const stopped = tail.take(/^\[stopped: .*\]$/)
  const timedOut = tail.take(/^\[timed out after \d+ms\]$/)
  const sandbox = takeSandbox(tail)
  const output = bodyOf(tail)
  if (timedOut) return { output, end: unfinished('timeout') }
  if (sandbox) return { output, end: sandbox }
  if (stopped) return { output, end: unfinished('killed') }
  return { output, end: exit ? endOfCode(exit[1]) : undefined }
}

const CLIPPED = /<response clipped>(?:<NOTE>[^<]{0,400}<\/NOTE>)?/g

export function readPersistent(text: string): ShellText {
  const tail = unspilled(text)
  const wasReset = tail.take(/^The persistent \w+ shell was reset/)
  const opening = wasReset && /^Your command timed out after .*\n?/.exec(tail.text)
  if (opening) tail.text = tail.text.slice(opening[0].length)
  const died = wasReset && tail.take(/^\[shell (?:exited(?:: code (-?\d+))?|killed by signal: \w+)\]$/)
  const timedOut = tail.take(/^\[Command timed out or OOM\]$/)
  const exit = died ?? tail.take(/^\[(?:Command finished with exit code (-?\d+)|exit code: (-?[1-9]\d*))\]$/)
  const output = bodyOf(tail).replace(CLIPPED, '')
  if (opening || timedOut) return { output, end: unfinished('timeout') }
  return { output, end: exit ? endOfCode(exit[1] ?? exit[2]) : undefined }
}

/** What `job_output` returned: the output since the last read, and the end once there is one. */
export function readJobOutput(text: string): ShellText {
  const tail = unspilled(text)
  const status = tail.take(/^\[status: (\w+)(?:, (.*))?\]$/)
  const sandbox = takeSandbox(tail)
  const end = endOfJob(status?.[1], status?.[2])
  return { output: bodyOf(tail), end: end && (sandbox ?? end) }
}

const JOB_END = /\) finished \[status: (\w{1,20})(?:, ([^\]\n]{0,200}))?\](\. Output:\n|\. No new output\.$)?/

/** The message that announces a finished job. Newer hosts add its unread output, or say that there is none. */
export function readJobNotice(text: string): ShellText & { hasOutput: boolean } {
  const jobId = /^background job (\S+) /.exec(text)?.[1]
  const status = JOB_END.exec(text)
  const tail = new Tail(status?.[3] ? text.slice(status.index + status[0].length) : '')
  const end = status ? (takeSandbox(tail) ?? endOfJob(status[1], status[2])) : undefined
  return { jobId, end, output: bodyOf(tail), hasOutput: Boolean(status?.[3]) }
}

/** `completed` says nothing about success: the detail holds the exit code. */
export function endOfJob(status: unknown, detail: unknown): ShellEnd | undefined {
  if (status === 'killed') return unfinished('killed')
  if (status === 'failed') return unfinished('not-run')
  if (status !== 'completed') return undefined
  const code = /^exit code: (-?\d+)/.exec(String(detail))?.[1]
  return code ? exited(Number(code)) : { status: 'unrecorded' }
}

function endOfCode(code: string | undefined): ShellEnd {
  return code === undefined ? unfinished('killed') : exited(Number(code))
}
