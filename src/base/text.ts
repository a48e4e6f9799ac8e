import { hash } from 'node:crypto'
import { stripVTControlCharacters } from 'node:util'

/** At most `max` UTF-16 units, with an ellipsis where it was cut and never half a character. */
export function clip(text: string, max: number): string {
  if (text.length <= max) return text
  return `${text.slice(0, Math.max(0, max - 1)).replace(/[\uD800-\uDBFF]$/, '')}…`
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim()
}

/** Text that cannot steer a terminal: no escapes, control characters or bidirectional overrides. */
export function printable(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu, '')
    .toWellFormed()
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
