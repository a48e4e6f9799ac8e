import type { ShellEnd } from './types.ts'

/** A command that was cut off, or whose end is not on record, did neither. */
export function exitedWell(end: ShellEnd | undefined): boolean {
  return end?.status === 'exited' && end.code === 0
}

export function exitedBadly(end: ShellEnd | undefined): boolean {
  return end?.status === 'exited' && end.code !== 0
}
