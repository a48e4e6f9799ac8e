import { explain } from '../store/explain.ts'
import type { SlashCommand } from './host.ts'
import type { Sessions } from './sessions.ts'

const COMMANDS = ['status', 'lookup', 'list', 'inspect', 'related', 'telemetry', 'sync', 'gc', 'forget', 'off', 'on']

/** `/tmem` runs the CLI's own commands, in the session's folder. The model never sees their output. */
export function slashCommand(sessions: Sessions): SlashCommand {
  return {
    name: 'tmem',
    description: 'This repository’s memory',
    input: { hint: COMMANDS.join(' | ') },
    async handler({ agent, rawInput }) {
      const lines: string[] = []
      let kind: 'success' | 'error' = 'success'
      const say = (text: string): void => void lines.push(text)
      const fail = (text: string): void => {
        kind = 'error'
        say(text)
      }
      try {
        const [command = 'status', ...args] = wordsOf(rawInput)
        const live = sessions.get(agent.session)
        await sessions.written()
        const { runCommand } = await import('../cli/program.ts')
        if (COMMANDS.includes(command))
          await runCommand([command, ...args], { cwd: live.cwd, out: say, note: say, fail })
        else fail(`/tmem has no command "${command}". It has ${COMMANDS.join(', ')}.`)
      } catch (error) {
        fail(explain(error))
      }
      return { kind, text: lines.join('\n') }
    },
  }
}

/** Quotes group words, as in a shell. Anything else that a shell would act on is just text here. */
function wordsOf(input: string): string[] {
  return Array.from(input.matchAll(/"([^"]*)"|'([^']*)'|\S+/g), ([word, double, single]) => double ?? single ?? word)
}
