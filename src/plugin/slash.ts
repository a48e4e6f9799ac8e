import { messageOf } from '../base/errors.ts'
import type { SlashCommand } from './host.ts'
import type { Relay } from './relay.ts'

const COMMANDS = 'status lessons lookup why list inspect related note telemetry sync gc wrong forget off on'.split(' ')
const DEADLINE_MS = 120_000
const WORD = /"([^"]*)"|'([^']*)'|\S+/g
/** The words before a note's text, and the text. */
const NOTE = /^(note\s+(?:add|edit\s+\S+)(?:\s+--path(?:\s+|=)(?:"[^"]*"|'[^']*'|\S+))*)\s+(?!--(?:path|help)\b)(.+)/s
/** A text that is typed as in a shell: all in quotes, perhaps with options after it. */
const QUOTED = /^(?:"[^"]*"|'[^']*')(?:$|\s+--(?:path|json)\b)/

/** `/tmem` runs the CLI's own commands, in the session's folder. The model never sees their output. */
export function slashCommand(relay: Relay): SlashCommand {
  return {
    name: 'tmem',
    description: 'This repository’s memory',
    input: { hint: [...COMMANDS, 'help'].join(' | ') },
    async handler({ agent, rawInput }) {
      const [first = 'status', ...rest] = argumentsOf(rawInput.trim())
      const isHelp = ['help', '--help', '-h'].includes(first)
      const [command, ...args] = isHelp ? [...rest, '--help'] : [first, ...rest]
      if (command !== '--help' && !COMMANDS.includes(command))
        return { kind: 'error', text: `/tmem has no command "${command}". It has ${COMMANDS.join(', ')}.` }
      return relay.request(agent.session.header, 'command', [command, ...args], DEADLINE_MS).then(
        result => (command === '--help' ? { ...result, text: helpFrom(result.text ?? '') } : result),
        error => ({ kind: 'error', text: messageOf(error) }),
      )
    },
  }
}

/** Quotes group words, as in a shell. Anything else that a shell would act on is just text here. */
function argumentsOf(line: string): string[] {
  const wordsOf = (text: string): string[] =>
    Array.from(text.matchAll(WORD), ([word, double, single]) => double ?? single ?? word)
  const [, start = '', text] = NOTE.exec(line) ?? []
  return text && !QUOTED.test(text) ? [...wordsOf(start), '--', text] : wordsOf(line)
}

/** The CLI's own help, for the commands that run here. */
function helpFrom(help: string): string {
  const entries = help.split(/\n(?= {2}\S)/).map(entry => entry.trim().replace(/\n\s+/g, ' ').replace(' [options]', ''))
  const own = entries.filter(entry => COMMANDS.includes(entry.split(' ', 1)[0] ?? ''))
  return [...own, 'help <command>  show its options'].map(entry => `/tmem ${entry.replace(/ {2,}/, ': ')}`).join('\n')
}
