import { CHANNEL, ENDPOINT, type Payload, type Reply } from '../channel.ts'
import type { Ask } from '../source.ts'
import type { Rpc } from './host.ts'

/** Older hosts give a plugin a channel of its own, and newer ones a place in theirs. */
const WAYS = [
  [CHANNEL, ENDPOINT],
  ['/api', `${CHANNEL.slice(1)}/${ENDPOINT}`],
] as const

/** Returns how to ask on behalf of a session. */
export function channelOf(rpc: Rpc | undefined): (sessionId: string) => Ask {
  let known: (typeof WAYS)[number] | undefined
  async function send(payload: Payload): Promise<Reply> {
    for (const way of known ? [known] : WAYS) {
      const result = await rpc?.call(way[0], way[1], payload).catch(() => undefined)
      if (!result?.ok) continue
      known = way
      return result.value as Reply
    }
    return {
      problem:
        'DSH does not pass this tab’s requests on to tmem. Hints work without it, and “tmem report” shows the memory.',
    }
  }
  return sessionId =>
    (async (name: string, fields?: object) => {
      const reply = await send({ sessionId, request: { name, ...fields } })
      if ('problem' in reply) throw new Error(reply.problem)
      return reply.answer
    }) as Ask
}
