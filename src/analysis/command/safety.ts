import { REDACTED } from '../redact/marker.ts'
import { risksOfLine } from './safety/line.ts'
import type { Harm, Risk } from './safety/risk.ts'

const REASONS: Record<Harm, string> = {
  destroys: 'deletes, overwrites or stops something',
  publishes: 'publishes or reaches another machine',
  'skips-checks': 'gets past a check or a permission',
  unreadable: 'does more than its text shows',
}

/** The same few commands are judged again and again. */
const judged = new Map<string, Risk[]>()
const MOST_REMEMBERED = 500

/** Whether a command may be offered to an agent as something to run. */
export function isSafeToOffer(command: string): boolean {
  return whyUnsafe(command) === undefined
}

/** Completes "The command …", if it may not be offered. */
export function whyUnsafe(command: string): string | undefined {
  if (command.includes(REDACTED)) return 'holds a secret'
  const [risk] = risksOf(command)
  return risk && REASONS[risk.harm]
}

/** Whether a command is seen to do harm. A past command that does is not quoted, even as a proof. */
export function doesHarm(command: string): boolean {
  return risksOf(command).some(({ harm }) => harm !== 'unreadable')
}

/**
 * Whether a correction runs a risk that the agent's own failed command did not.
 * The agent's `git push` may stay in the line, aimed as it was. Its `rm` or `--no-verify` is never said back to it.
 */
export function addsRisk(failed: string, correction: string): boolean {
  if (correction.includes(REDACTED)) return true
  const own = risksOf(failed).filter(({ harm }) => harm === 'publishes' || harm === 'unreadable')
  return risksOf(correction).some(risk => !own.some(({ harm, act }) => harm === risk.harm && act === risk.act))
}

/** A stored command does not name its shell, so a backslash is read both as Bash's escape and as a Windows slash. */
function risksOf(command: string): Risk[] {
  const known = judged.get(command)
  if (known) return known
  const readings = new Set([command, command.replace(/\\(?=[\w.])/g, '/')])
  const risks = [...readings].flatMap(reading => risksOfLine(reading))
  if (judged.size >= MOST_REMEMBERED) judged.clear()
  judged.set(command, risks)
  return risks
}
