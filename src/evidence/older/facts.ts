import { takesValue } from '../../analysis/command/options.ts'
import { commandsIn } from '../../analysis/command/plan.ts'
import { programName } from '../../analysis/command/tools.ts'
import { isOutside } from '../../analysis/paths.ts'

type Fact = { command: string; purpose: string; targeted: boolean; folder: string; ran?: string }

/** Options that only reach their program after a `--`. */
const AFTER_DASHES = /^cargo .* (?:-[ADW]|--(?:test-threads|ignored|include-ignored|exact|show-output))\b/
const WHOLE_TREE = /^(?:\.|\.\/\.{3}|\/\/\.{3}|[\w.-]+\.slnx?)$/

/**
 * Format 1 kept only a stem, and made it by dropping `--`, and each option's value or subcommand that it took for a
 * target. Such a fact stays, with its id, but is given only if it still reads as a whole command.
 */
export function fromFormat1({ checks = [], ...fact }: Fact & { checks?: string[] }): Fact {
  return isSound(fact) && !lostFilter(fact, checks)
    ? { ...fact, ran: fact.targeted ? `${fact.command} <target>` : fact.command }
    : fact
}

/** Only the task's own checks can show that it never ran on all the packages. */
function lostFilter({ command }: Fact, checks: string[]): boolean {
  const own = checks.filter(check => `${check} `.startsWith(`${command} `))
  return own.length > 0 && own.every(check => / --(?:filter|package)\b/.test(check.slice(command.length)))
}

function isSound({ command: text, purpose, targeted, folder }: Fact): boolean {
  const command = commandsIn(text).at(-1)
  if (!command || isOutside(folder) || AFTER_DASHES.test(text)) return false
  // Its output showed it to be a test.
  const wasSeenToTest =
    purpose === 'test' && (command.purpose === 'script' || (command.purpose === 'other' && !targeted))
  if (command.purpose !== purpose && !wasSeenToTest) return false
  if (command.manager === 'npm' && command.task && command.options.length > 0) return false
  const words = text.split(' ')
  const program = programName(command.runner.split(' ', 1)[0] ?? '')
  const lostValue = (word: string, i: number): boolean => {
    const next = words[i + 1] ?? '-'
    return takesValue(word, 'value', program) !== false && (next.startsWith('-') || WHOLE_TREE.test(next))
  }
  return !targeted || !words.some(lostValue)
}
