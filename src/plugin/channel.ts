import { messageOf } from '../base/errors.ts'
import { phrase } from '../base/phrases.ts'
import type { Log } from '../engine/worker/protocol.ts'
import { fields } from '../sessions/json.ts'
import { CHANNEL, ENDPOINT, type Reply } from '../ui/channel.ts'
import type { Relay } from './relay.ts'

/** The Memory tab's requests come through DSH's own connection, which checks Host and Origin first. */

interface Header {
  id: string
  cwd?: string
}
type Handler = (endpoint: string, payload: unknown) => Promise<{ ok: true; value: Reply }>

export interface WebContext {
  connection?: {
    /** Older hosts. */
    rpc?: { handle(channel: string, handler: Handler, options: { authority: 'loopback' }): unknown }
    /** Newer hosts, where a plugin's own channel is not served. */
    fetch?: {
      register(route: {
        path: string
        methods: ['POST']
        requestBody: 'buffered'
        fetch(request: Request): Promise<Response>
      }): unknown
    }
  }
  get(service: 'sessions'): { get(id: string): { header: Header } | undefined } | undefined
  get(
    service: 'sessionPersistence',
  ): { stat?(id: string): Promise<{ header: Header } | undefined>; list(): Promise<Header[]> } | undefined
}

const DEADLINE_MS = 30_000

export function serveTab(ctx: WebContext, relay: Pick<Relay, 'request'>, log: Log): void {
  const folders = new Map<string, string>()

  /** A request names a session, and only DSH says where that works. */
  async function folderOf(id: string): Promise<string | undefined> {
    const cwd = folders.get(id) ?? (ctx.get('sessions')?.get(id)?.header ?? (await storedHeader(ctx, id)))?.cwd
    if (cwd) folders.set(id, cwd)
    return cwd
  }

  async function reply(payload: unknown): Promise<Reply> {
    const { sessionId: id, request } = fields(payload)
    if (typeof id !== 'string') return { problem: 'The request names no session.' }
    try {
      const cwd = await folderOf(id)
      return cwd ? await relay.request({ id, cwd }, 'tab', request, DEADLINE_MS) : { problem: phrase('noFolder') }
    } catch (error) {
      return { problem: messageOf(error) }
    }
  }

  const handle: Handler = async (_endpoint, payload) => ({ ok: true, value: await reply(payload) })
  async function fetch(request: Request): Promise<Response> {
    const { rpcId, payload } = fields(await request.json().catch(() => undefined))
    return Response.json({ type: 'server-response', rpcId, result: await handle(ENDPOINT, payload) })
  }

  try {
    const { connection } = ctx
    if (!connection?.fetch) connection?.rpc?.handle(CHANNEL, handle, { authority: 'loopback' })
    else
      connection.fetch.register({
        path: `/api${CHANNEL}/${ENDPOINT}`,
        methods: ['POST'],
        requestBody: 'buffered',
        fetch,
      })
  } catch (error) {
    log(`DSH gave the Memory tab no channel (${messageOf(error)}).`, 'Hints work without it.')
  }
}

async function storedHeader(ctx: WebContext, id: string): Promise<Header | undefined> {
  const stored = ctx.get('sessionPersistence')
  return stored?.stat ? (await stored.stat(id))?.header : (await stored?.list())?.find(header => header.id === id)
}
