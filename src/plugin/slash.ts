import { messageOf } from '../base/errors.ts'
import type { SlashCommand } from './host.ts'
import type { Relay } from './relay.ts'

const COMMANDS = 'status lookup why list inspect related note telemetry sync gc wrong forget off on'.split(' ')
const DEADLINE_MS = 120_000

/** `/tmem` runs the CLI's own commands, in the session's folder. The model never sees their output. */
export function slashCommand(relay: Relay): SlashCommand {
  return {
    name: 'tmem',
    description: 'This repository’s memory',
    input: { hint: COMMANDS.join(' | ') },
    async handler({ agent, rawInput }) {
      const [command = 'status', ...args] = wordsOf(rawInput)
      if (!COMMANDS.includes(command))
        return { kind: 'error', text: `/tmem has no command "${command}". It has ${COMMANDS.join(', ')}.` }
      const result = relay.request(agent.session.header, 'command', [command, ...args], DEADLINE_MS)
      return result.catch(error => ({ kind: 'error', text: messageOf(error) }))
    },
  }
}

/** Quotes group words, as in a shell. Anything else that a shell would act on is just text here. */
function wordsOf(input: string): string[] {
  return Array.from(input.matchAll(/"([^"]*)"|'([^']*)'|\S+/g), ([word, double, single]) => double ?? single ?? word)
}
