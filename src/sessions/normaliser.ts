import { argumentsOf, type Call, folderIn, resultOf } from './dsh/call.ts'
import { Calls } from './dsh/calls.ts'
import { askedChanges } from './dsh/files.ts'
import { endOfJob } from './dsh/markers.ts'
import { inheritanceTest } from './dsh/seed.ts'
import { commandOf, type ShellCommand } from './dsh/shell.ts'
import { Surface } from './dsh/surface.ts'
import { objectiveIn, reportIn, withoutSender, wordsOfReply } from './dsh/words.ts'
import { type Fields, fields, list, number, string, textOf } from './json.ts'
import { isFromPlugin, isJobNotice } from './message.ts'
import type { Ending, Prompt, SessionHeader, SessionItem, Step } from './types.ts'

export type Preview = ShellCommand | { kind: 'edit'; cwd: string; paths: string[] }

/** Turns one DSH session's events, of any format, into items. It does no I/O and passes over what it does not know. */
export class Normaliser {
  readonly header: SessionHeader
  readonly #calls = new Calls()
  readonly #surface = new Surface()
  #isInherited: (event: Fields, seq: number) => boolean
  #cwd: string
  #time: number
  #nextSeq = 0
  #firstPromptId: string | undefined
  /** The model's latest words, for as long as no call has followed them. */
  #said = ''

  /** `seedMarkers` is the number of inherited-prefix markers in a fork's log, where the caller could count them. */
  constructor(header: unknown, seedMarkers?: number) {
    const { id, cwd, createdAt, origin, parentSession } = fields(header)
    this.#cwd = string(cwd)
    this.#time = number(createdAt) ?? 0
    this.header = { id: string(id), cwd: this.#cwd, startedAt: this.#time, isSubagent: origin === 'subagent' }
    if (this.header.isSubagent) this.header.parentId = string(parentSession)
    this.#isInherited = inheritanceTest(fields(header), seedMarkers)
  }

  /** The folder that the session works in by now. */
  get cwd(): string {
    return this.#cwd
  }

  push(given: unknown): SessionItem[] {
    const event = fields(given)
    const data = fields(event.data)
    const seq = number(event.seq ?? event.seq0) ?? this.#nextSeq
    this.#nextSeq = seq + eventsIn(event)
    this.#time = number(event.time) ?? this.#time
    const inherited = this.#isInherited(event, seq)
    switch (event.type) {
      case 'user/message':
      case 'steering/message':
        return this.#message(fields(data.message ?? data), seq, inherited)
      case 'assistant/message': {
        const message = fields(data.message ?? data)
        this.#said = inherited ? '' : wordsOfReply(message)
        return list(message.content).some(block => fields(block).type === 'tool-call') ? this.#takeSaid('remark') : []
      }
      case 'tool/call':
      case 'tool/code-dispatch-start':
      case 'tool/ptc-dispatch-start':
        this.#calls.begin(this.#callOf(data), data.subCallId ? string(data.rootCallId) : '', inherited)
        return this.#takeSaid('remark')
      case 'tool/result':
        return this.#result(data, seq, event.surfaceOp)
      case 'tool/code-dispatch':
      case 'tool/ptc-dispatch':
        return this.#calls.end(string(data.subCallId), resultOf(data)).steps
      case 'job/registered':
        this.#calls.jobs.forget(string(data.jobId))
        return []
      case 'job/settled':
        this.#calls.settle(string(data.jobId), string(fields(data.toolCall).callId), endOfJob(data.status, data.detail))
        return []
      case 'working-directory/change':
      case 'workspace-root/change':
        this.#cwd = folderIn(this.#cwd, string(data.cwd))
        return []
      case 'compaction/summary':
      case 'compact/summary':
        return [this.#surface.compact('summary', data.shadowedSeqs)]
      case 'compaction/prune':
      case 'compact/prune':
        return [this.#surface.compact('prune', data.shadowedSeqs)]
      case 'turn/end': {
        const ending = endingOf(data)
        const owed = [...this.#calls.leftovers(), ...this.#takeSaid(ending === 'completed' ? 'closing' : 'remark')]
        return inherited ? owed : [...owed, { type: 'turn-end', ending }]
      }
      default:
        return []
    }
  }

  /** For a running session, once it has been given its history: all that follows is its own, even if that had gaps. */
  endInheritance(): void {
    this.#isInherited = () => false
  }

  /** What is still owed when the events stop. */
  finish(): SessionItem[] {
    return [...this.#calls.leftovers(), ...this.#takeSaid('closing')]
  }

  /** For `tools/post-execute`, which comes before the result is logged. The logged result then yields nothing. */
  fromHook(exec: unknown, result: unknown): Step[] {
    return [this.#calls.report(this.#callOf(fields(exec)), resultOf(fields(result)))]
  }

  /** For `tools/pre-execute`: what the call is about to do, if it can change anything. */
  preview(exec: unknown): Preview | undefined {
    const call = this.#callOf(fields(exec))
    const paths = askedChanges(call)?.flatMap(({ path, movedFrom }) => (movedFrom ? [movedFrom, path] : [path]))
    return paths ? { kind: 'edit', cwd: call.cwd, paths } : commandOf(call)
  }

  /** Also for `agent/pre-step`, which sees a notice before it is logged. The logged one then yields nothing. */
  jobEndIn(message: unknown): Step[] {
    return isJobNotice(message) ? this.#calls.jobs.notice(textOf(fields(message).content), this.#time) : []
  }

  /** Also for `agent/pre-step`, which sees a prompt before it is logged. */
  promptOf(message: unknown): Prompt | undefined {
    const { id, source, content } = fields(message)
    const { kind, round, senderSessionId } = fields(source)
    const { isSubagent, parentId } = this.header
    const isFirst = (this.#firstPromptId ?? id) === id
    const isFromParent = kind === 'agent-message' && isSubagent && (isFirst || senderSessionId === parentId)
    // A goal's later rounds only say to go on.
    const isGoal = kind === 'goal' && round === 1
    if (kind !== 'user' && kind !== 'im' && !isGoal && !isFromParent) return undefined
    this.#firstPromptId ??= string(id)
    // After a subagent's task comes the host's own advice on how to report back.
    const text = textOf(isSubagent ? withoutSender(content).slice(0, 1) : content)
    return { type: 'prompt', id: string(id), text: isGoal ? objectiveIn(text) : text, time: this.#time }
  }

  #callOf(data: Fields): Omit<Call, 'n'> {
    const callId = string(data.subCallId ?? data.callId)
    return { callId, tool: string(data.name), time: this.#time, cwd: this.#cwd, ...argumentsOf(data.arguments) }
  }

  #message(message: Fields, seq: number, inherited: boolean): SessionItem[] {
    const source = fields(message.source)
    const id = string(message.id) || `seq-${seq}`
    if (isFromPlugin(source, 'tmem')) {
      this.#surface.add(seq, { callIds: [], hintIds: [id] })
      return [{ type: 'hint', id, text: textOf(message.content) }]
    }
    if (isJobNotice(message)) return this.jobEndIn(message)
    if (inherited) return []
    const prompt = this.promptOf({ ...message, id })
    if (prompt) return [...this.#takeSaid('closing'), prompt]
    const report = reportIn(message)
    return report ? [{ type: 'message', is: 'report', text: report }] : []
  }

  #takeSaid(is: 'closing' | 'remark'): SessionItem[] {
    const text = this.#said
    this.#said = ''
    return text ? [{ type: 'message', is, text }] : []
  }

  #result(data: Fields, seq: number, surfaceOp: unknown): Step[] {
    const callId = string(fields(fields(data.message).source).callId ?? data.callId)
    const { op, start, startSeq } = fields(surfaceOp)
    if (op) {
      this.#surface.replace(number(startSeq ?? start) ?? seq, seq, callId)
      return []
    }
    const { steps, nestedIds } = this.#calls.end(callId, resultOf(data))
    this.#surface.add(seq, { callIds: [callId, ...nestedIds], hintIds: [] })
    return steps
  }
}

function endingOf({ reason }: Fields): Ending | undefined {
  const { kind } = fields(reason)
  if (kind === 'interrupted') return undefined
  if (kind === 'aborted') return 'stopped'
  return kind === 'error' || kind === 'max-tokens' || kind === 'blocked' ? 'failed' : 'completed'
}

/** In formats 0 and 1, a packed row stands for a run of stream chunks. */
function eventsIn({ type, data }: Fields): number {
  return string(type).endsWith('-chunks') ? list(fields(data).texts ?? fields(data).args).length : 1
}
