import { REDACTED } from '../redact/marker.ts'
import type { Harm } from './safety/harm.ts'
import { harmsOfLine } from './safety/line.ts'

const REASONS: Record<Harm, string> = {
  destroys: 'deletes, overwrites or stops something',
  publishes: 'publishes or reaches another machine',
  'skips-checks': 'gets past a check or a permission',
  unreadable: 'does more than its text shows',
}

/** How a version manager tells its users to prepare a shell. */
const LOADS_VERSIONS =
  /\beval "\$\((?:(?:rb|py|nod)env init|fnm env|mise activate|brew shellenv|conda shell\.\w+ hook)[\w -]*\)"/g

/** Whether a command may be offered to an agent as something to run. */
export function isSafeToOffer(command: string): boolean {
  return whyUnsafe(command) === undefined
}

/** Completes "The command …", if it may not be offered. */
export function whyUnsafe(command: string): string | undefined {
  if (command.includes(REDACTED)) return 'holds a secret'
  const [harm] = harmsOf(command)
  return harm && REASONS[harm]
}

/** Whether a command is seen to do harm. A past command that does is not quoted, even as a proof. */
export function doesHarm(command: string): boolean {
  return [...harmsOf(command)].some(harm => harm !== 'unreadable')
}

/** A stored command does not name its shell, so a backslash is read both as Bash's escape and as a Windows slash. */
export function harmsOf(command: string): Set<Harm> {
  const line = command.replace(LOADS_VERSIONS, 'true')
  const readings = new Set([line, line.replace(/\\(?=[\w.])/g, '/')])
  return new Set([...readings].flatMap(reading => harmsOfLine(reading)))
}
