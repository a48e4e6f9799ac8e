import { hash } from 'node:crypto'
import { stripVTControlCharacters } from 'node:util'
import { clip, oneLine } from './clip.ts'

export { clip, oneLine } from './clip.ts'

/** Text that cannot steer a terminal: no escapes, control characters or bidirectional overrides. */
export function printable(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu, '')
    .toWellFormed()
}

/** Text as one stored line. */
export function asLine(text: string): string {
  return clip(oneLine(text), 240)
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`
}

/** A short, stable id for the given parts. */
export function digest(...parts: string[]): string {
  return hash('sha256', parts.join('\0')).slice(0, 16)
}

export function listed(items: string[], most: number, separator = ', '): string {
  const all = [...new Set(items)]
  return all.slice(0, most).join(separator) + (all.length > most ? ` and ${all.length - most} more` : '')
}
