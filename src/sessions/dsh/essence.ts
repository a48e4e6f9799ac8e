/** The parts of DSH's live events that the normaliser reads. This runs on the host's thread, so it imports little. */

import { type Fields, fields, list, string } from '../json.ts'

const RESULTS = new Set(['tool/result', 'tool/code-dispatch', 'tool/ptc-dispatch'])
const WHOLE_EVENTS = new Set([
  ...['turn/start', 'turn/end', 'session/end-seed', 'user/message', 'steering/message'],
  ...['tool/call', 'tool/code-dispatch-start', 'tool/ptc-dispatch-start', 'job/registered', 'job/settled'],
  ...['compaction/summary', 'compact/summary', 'compaction/prune', 'compact/prune'],
  ...['working-directory/change', 'workspace-root/change'],
])
const CHANGING_TOOLS = new Set(['bash', 'pwsh', 'edit', 'write', 'str_replace_editor', 'apply_patch'])
const LOOKING_TOOLS = new Set(['read', 'grep', 'glob'])
/** A value's longer strings are whole files or streams. */
const LONGEST_FIELD = 4096

/** Nothing for an event that tells tmem nothing. `wasReported` says whether a hook has passed on a call's result. */
export function essenceOfEvent(given: unknown, wasReported?: (callId: string) => boolean): unknown {
  const { type, seq, time, surfaceOp, data } = fields(given)
  const event = (essence: unknown): unknown => ({ type, seq, time, surfaceOp, data: essence })
  if (WHOLE_EVENTS.has(string(type))) return event(data)
  const { message, subCallId, callId, meta } = fields(data)
  if (type === 'assistant/message') return event({ content: wordsOf(fields(message ?? data).content) })
  if (!RESULTS.has(string(type))) return undefined
  const id = string(subCallId ?? fields(fields(message).source).callId ?? callId)
  return event(wasReported?.(id) ? { callId: id, subCallId } : { ...fields(data), meta: essenceOfMeta(meta) })
}

/** For `tools/post-execute`. */
export function essenceOfResult(given: unknown): Fields {
  const { isError, content, error, meta, value } = fields(given)
  const code = fields(fields(error).info).code ?? fields(error).code
  return { isError, content, error: error && { code }, meta: essenceOfMeta(meta), value: essenceOfValue(value) }
}

export function mayChange(tool: string): boolean {
  return CHANGING_TOOLS.has(tool)
}

export function mayLook(tool: string): boolean {
  return LOOKING_TOOLS.has(tool)
}

/** Whether a call ran or changed something, or looked for something in vain. */
export function mayEarnHint(tool: string, result: unknown): boolean {
  return mayChange(tool) || tool === 'job_output' || (mayLook(tool) && fields(result).isError === true)
}

function wordsOf(content: unknown): unknown {
  if (typeof content === 'string') return content
  return list(content).map(block => (fields(block).type === 'text' ? block : { type: fields(block).type }))
}

function essenceOfMeta(meta: unknown): Fields {
  const { diffs, cwd } = fields(meta)
  return { diffs, cwd }
}

function essenceOfValue(value: unknown): unknown {
  if (typeof value !== 'object') return typeof value === 'string' ? '' : value
  const isSmall = ([name, field]: [string, unknown]): boolean =>
    typeof field === 'object' ? name === 'sandbox' || name === 'stopped' : string(field).length <= LONGEST_FIELD
  return Object.fromEntries(Object.entries(fields(value)).filter(isSmall))
}
