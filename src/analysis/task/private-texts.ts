/** Secrets that only their origin gives away. They turn up elsewhere in a task: in an error, a command, an answer. */

import type { AnalysedStep } from '../effects.ts'
import { isLibrary } from '../output/signature.ts'
import { isSecretFile, REDACTED, redact } from '../redact/index.ts'
import { isTellingSecret, secretsTakenFrom } from '../redact/repeats.ts'
import { mapErrorParts } from '../values/error.ts'
import { answersWithSecret } from './prompts.ts'
import type { Task } from './tasks.ts'

/** A file's name before a colon or a position, as in `.env: line 3` or `a.ts(1,7)`. */
const PLACE = /(?<![\w./-])(?=[\w/-]*\.[a-z])[\w./-]{1,200}(?=:[ \d]|\(\d)/gi
const MOST_CHARS = 20_000

interface PlacedError {
  message: string
  missing?: string | undefined
  /** The files whose text it may quote. */
  places: string[]
}

export function placedErrors({ effects, shell }: AnalysedStep): PlacedError[] {
  const readings = effects.flatMap(effect => (effect.is === 'run' ? effect.reading : []))
  if (shell?.end.status === 'exited' && shell.end.code !== 0) readings.push(shell.reading)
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

/** Each text that must not be stored, with what stands in its place. */
export function privateTextsIn({ steps, stepsBefore, turns }: Task, hidden: ReadonlySet<string>): Map<string, string> {
  const all = hidden.size > 0 ? [...stepsBefore, ...steps] : []
  const errors = all.flatMap(placedErrors).filter(({ places }) => places.some(place => hidden.has(place)))
  const secrets = all.flatMap(({ effects }) =>
    effects.flatMap(effect => {
      if ((effect.is !== 'read' && effect.is !== 'change') || !hidden.has(effect.path)) return []
      const texts = effect.is === 'read' ? [effect.shown] : effect.hunks.flatMap(hunk => [hunk.oldText, hunk.newText])
      return secretsIn(effect.path, texts.join('\n').slice(0, MOST_CHARS))
    }),
  )
  // A shell takes a stray piece of a value for a program.
  const strays = errors.flatMap(({ missing, places }) =>
    missing && places.some(isSecretFile) && !isSecretFile(missing) ? missing : [],
  )
  const answers = turns
    .filter(({ prompt }, i) => answersWithSecret(prompt, turns[i - 1]?.closing ?? ''))
    .map(({ prompt }) => prompt.trim())
  return new Map([
    ...errors.map(({ message, places }) => [message, inToolsWords(message, places)] as const),
    ...[...secrets, ...strays, ...answers.filter(isTellingSecret)].map(secret => [secret, REDACTED] as const),
  ])
}

function inToolsWords(message: string, places: string[]): string {
  const isPlace = (text: string): boolean => places.some(place => place.endsWith(text) || text.endsWith(place))
  return mapErrorParts(message, ({ text }) => (isPlace(text) ? text : '…')).replace(/…(?: …)+/g, '…')
}

/** In a file of secrets, a value needs no telling name. */
function secretsIn(path: string, text: string): string[] {
  if (isLibrary(path)) return []
  const values = isSecretFile(path) ? (text.match(/(?<=[=:] ?["']?)[^\s"'=:]+/g) ?? []) : []
  return [...secretsTakenFrom(text, redact(text)), ...values.filter(isTellingSecret)]
}
