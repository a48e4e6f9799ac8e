/** What an error quotes of a private file. */

import { mapStrings } from '../../base/strings.ts'
import { exitedBadly } from '../../sessions/exits.ts'
import type { AnalysedStep } from '../effects.ts'
import { isLibrary } from '../output/signature.ts'
import { isSecretFile, REDACTED } from '../redact/index.ts'
import { mapErrorParts } from '../values/error.ts'
import type { Task } from './tasks.ts'

/** A file's name before a colon or a position, as in `.env: line 3` or `a.ts(1,7)`. */
const PLACE = /(?<![\w./-])(?=[\w/-]*\.[a-z])[\w./-]{1,200}(?=:[ \d]|\(\d)/gi

interface PlacedError {
  message: string
  missing?: string | undefined
  /** The files whose text it may quote. */
  places: string[]
}

export function placedErrors({ effects, shell }: AnalysedStep): PlacedError[] {
  const readings = effects.flatMap(effect => (effect.is === 'run' ? effect.reading : []))
  if (shell && exitedBadly(shell.end)) readings.push(shell.reading)
  return readings
    .flatMap(({ errors, diagnostics }) => [
      ...errors.map(({ message, missing, files }) => ({
        message,
        missing,
        places: [...files.slice(0, 1), ...(message.match(PLACE) ?? [])],
      })),
      ...diagnostics.map(({ message, file }) => ({ message, places: [file] })),
    ])
    .map(error => ({ ...error, places: error.places.filter(place => place && !isLibrary(place)) }))
}

/** The task's errors that lie in these files, each with what stands in its place. */
export function privateTextsIn({ steps, stepsBefore }: Task, hidden: ReadonlySet<string>): Map<string, string> {
  const all = hidden.size > 0 ? [...stepsBefore, ...steps] : []
  const errors = all.flatMap(placedErrors).filter(({ places }) => places.some(place => hidden.has(place)))
  // A shell takes a stray piece of a value for a program.
  const strays = errors.flatMap(({ missing, places }) =>
    missing && places.some(isSecretFile) && !isSecretFile(missing) ? missing : [],
  )
  return new Map([
    ...errors.map(({ message, places }) => [message, inToolsWords(message, places)] as const),
    ...strays.map(stray => [stray, REDACTED] as const),
  ])
}

/** A copy of a JSON value with those texts replaced. Only whole words are, so that a short one spoils no id or name. */
export function withoutPrivateTexts<T>(value: T, texts: ReadonlyMap<string, string>): T {
  if (texts.size === 0) return value
  const isInWord = (text: string, at: number): boolean => /^[a-z\d]{2}$/i.test(text.slice(Math.max(0, at - 1), at + 1))
  const replace = (text: string, [from, to]: [string, string]): string =>
    text.replaceAll(from, (_, at) => (isInWord(text, at) || isInWord(text, at + from.length) ? from : to))
  return mapStrings(value, text => texts.entries().reduce(replace, text))
}

function inToolsWords(message: string, places: string[]): string {
  const isPlace = (text: string): boolean => places.some(place => place.endsWith(text) || text.endsWith(place))
  return mapErrorParts(message, ({ text }) => (isPlace(text) ? text : '…')).replace(/…(?: …)+/g, '…')
}
