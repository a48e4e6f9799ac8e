import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'

export interface ModelRequest {
  messages: { role: string; content: string | null; tool_call_id?: string }[]
  tools: { function: { name: string; description: string; parameters: unknown } }[]
}

export interface Turn {
  /** The agent's model requests: `requests[0]` holds the prompt, and `requests[n]` the result of the nth call. */
  requests: ModelRequest[]
  compactions: number
}

export interface ModelOptions {
  codeMode?: boolean
  /** Words of reasoning to stream before each reply, at a live model's pace. */
  thinkingWords?: number
}

const WORDS_A_SECOND = 50

export type Call = [tool: string, args: Record<string, unknown>]
/** One reply of the model: a tool call, several, or a function that picks one. No call ends the turn, and text is its closing message. */
export type Reply =
  | string
  | Call
  | { calls: Call[] }
  /** The provider refuses the request with this HTTP status. */
  | { status: number }
  | ((request: ModelRequest) => Call | undefined | Promise<Call | undefined>)

export const bash = (command: string): Call => ['bash', { command, description: 'Run a command' }]
export const read = (file_path: string): Call => ['read', { file_path }]
/** DSH refuses to edit a file that the session has not read. */
export const edit = (file_path: string, old_string: string, new_string: string): Call => [
  'edit',
  { file_path, old_string, new_string },
]

/** The `<tmem_…>` blocks anywhere in a request, oldest first; with `kind` (such as `repair`), only those. */
export function hintsIn(request: ModelRequest | undefined, kind = '\\w+'): string[] {
  if (!request) throw new Error('The model got no such request')
  const block = new RegExp(`<(tmem_${kind})\\b[^>]*>[^]*?</\\1>`, 'g')
  return request.messages.flatMap(({ role, content }) => (role === 'user' && content?.match(block)) || [])
}

/** The text of a request's last tool result. */
export function resultIn(request: ModelRequest | undefined): string {
  const result = request?.messages.findLast(({ role }) => role === 'tool')
  if (!result) throw new Error('The request holds no tool result')
  return result.content ?? ''
}

/** Speaks DeepSeek's chat API on loopback. In code mode each call is wrapped in a `run_code` program. */
export async function startModel({ codeMode = false, thinkingWords = 0 }: ModelOptions = {}) {
  let turn = { replies: [] as Reply[], requests: [] as ModelRequest[], compactions: 0, errors: [] as unknown[] }

  async function nextCall(request: ModelRequest): Promise<Call[] | string | number | undefined> {
    turn.requests.push(request)
    const reply = turn.replies.shift()
    const call = typeof reply === 'function' ? await reply(request) : reply
    if (typeof call !== 'object') return call
    if ('status' in call) return call.status
    return ('calls' in call ? call.calls : [call]).map(([tool, args]) =>
      codeMode && tool !== 'run_code'
        ? ['run_code', { code: `return await tools.${tool}(${JSON.stringify(args)})`, description: tool }]
        : [tool, args],
    )
  }

  const server = createServer(async (incoming, response) => {
    const raw = await text(incoming).catch(() => '')
    if (!raw) return response.end()
    const request: ModelRequest = JSON.parse(raw)
    const isCompaction = 'x-deepseek-harness-compact' in incoming.headers
    if (isCompaction) turn.compactions++
    // A request for the session's title has no tools.
    const isAgent = !isCompaction && request.tools?.length > 0
    const call = isAgent ? await nextCall(request).catch(error => void turn.errors.push(error)) : undefined
    if (typeof call === 'number') return response.writeHead(call).end('{"error":{"message":"Refused"}}')
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (let word = 0; isAgent && word < thinkingWords; word++) {
      response.write(eventOf({ choices: [{ index: 0, delta: { reasoning_content: ` word${word}` } }] }))
      await sleep(1000 / WORDS_A_SECOND)
    }
    return response.end(streamOf(call, raw.length))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Sets the replies of the next turn. */
    script(replies: Reply[]): void {
      turn = { replies: [...replies], requests: [], compactions: 0, errors: [] }
    },
    /** What the model was sent since `script`. Throws what a reply function threw. */
    turn(): Turn {
      if (turn.errors.length > 0) throw turn.errors[0]
      return { requests: turn.requests, compactions: turn.compactions }
    },
    close: (): void => server.close().closeAllConnections(),
  }
}

function streamOf(call: Call[] | string | undefined, requestLength: number): string {
  const asked = ([name, args]: Call, index: number) => ({
    index,
    id: `call_${randomUUID()}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
  })
  const delta = typeof call === 'object' ? { tool_calls: call.map(asked) } : { content: call ?? 'done' }
  const usage = { prompt_tokens: Math.ceil(requestLength / 4), completion_tokens: 1 }
  const chunks = [
    { choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] },
    { choices: [{ index: 0, delta: {}, finish_reason: delta.tool_calls ? 'tool_calls' : 'stop' }], usage },
  ]
  return `${chunks.map(eventOf).join('')}data: [DONE]\n\n`
}

function eventOf(chunk: object): string {
  return `data: ${JSON.stringify(chunk)}\n\n`
}
