import { TOOLS } from '../app/find/tool-definitions.ts'
import { messageOf } from '../base/errors.ts'
import type { Tool } from './host.ts'
import type { Relay } from './relay.ts'

const DEADLINE_MS = 15_000

export function modelTools(relay: Relay): Tool[] {
  return TOOLS.map(({ name, ...definition }) => ({
    name,
    ...definition,
    output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
    async execute(args, { agent }) {
      if (!agent) return `${name}: This call belongs to no session, so it has no repository.`
      const answer = relay.request(agent.session.header, 'tool', { name, args }, DEADLINE_MS)
      return answer.catch(error => `${name}: ${messageOf(error)}`)
    },
  }))
}
