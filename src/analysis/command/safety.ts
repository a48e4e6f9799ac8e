import { REDACTED } from '../redact/marker.ts'
import { risksOfLine } from './safety/line.ts'
import type { Harm, Risk } from './safety/risk.ts'

const REASONS: Record<Harm, string> = {
  destroys: 'deletes, overwrites or stops something',
  publishes: 'publishes or reaches another machine',
  'skips-checks': 'gets past a check or a permission',
  unreadable: 'does more than its text shows',
}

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

export function harmsOf(command: string): Set<Harm> {
  return new Set(risksOf(command).map(({ harm }) => harm))
}

/** A stored command does not name its shell, so a backslash is read both as Bash's escape and as a Windows slash. */
function risksOf(command: string): Risk[] {
  const readings = new Set([command, command.replace(/\\(?=[\w.])/g, '/')])
  return [...readings].flatMap(reading => risksOfLine(reading))
}
