import { phrase } from '../../base/phrases.ts'
import { CHANNEL, ENDPOINT, type Payload, type Reply } from '../channel.ts'
import { type Ask, refusal } from '../source.ts'
import type { Rpc } from './host.ts'

/** Older hosts give a plugin a channel of its own, and newer ones a place in theirs. */
const WAYS = [
  [CHANNEL, ENDPOINT],
  ['/api', `${CHANNEL.slice(1)}/${ENDPOINT}`],
] as const

/** Returns how to ask on behalf of a session. The answers to each `Ask` may rest on one look at the working tree. */
export function channelOf(rpc: Rpc | undefined): (sessionId: string) => Ask {
  let known: (typeof WAYS)[number] | undefined
  async function send(payload: Payload): Promise<Reply> {
    // A way that has worked can only be lost, and so can one on which DSH itself gave no answer.
    let isLost = !!known
    for (const way of known ? [known] : WAYS) {
      const result = await rpc?.call(way[0], way[1], payload).catch(error => {
        isLost ||= error instanceof TypeError || /HTTP 5\d\d/.test(String(error))
      })
      if (!result?.ok) continue
      known = way
      return result.value as Reply
    }
    return { problem: phrase(isLost ? 'lost' : 'unserved') }
  }
  return sessionId => {
    const look = Math.random()
    return (async (name: string, fields?: object) => {
      const reply = await send({ sessionId, request: { name, look, ...fields } })
      if ('problem' in reply) throw refusal(reply.problem)
      return reply.answer
    }) as Ask
  }
}
