/** Gathers a session's secrets as they are shown, so that they can be taken out wherever they are repeated. */

import type { Step } from '../../sessions/types.ts'
import type { AnalysedStep } from '../effects.ts'
import { answersWithSecret } from '../task/prompts.ts'
import type { Task } from '../task/tasks.ts'
import { isSecretFile, redact } from './index.ts'
import { isOpaque, secretsAskedFor, secretsNamedIn, valuesIn } from './printed.ts'
import { isTellingSecret, secretsTakenFrom, withoutSecrets } from './repeats.ts'

/** Past this, a call is a file's text. */
const LONGEST_CALL = 500
const MOST_OF_FILE = 20_000
/** A search puts the file's name at the start of a line. */
const ENV_FILE = /^[^\s:]{0,200}\.env[\w.-]{0,40}(?=:|$)/gm
/** A dump of a table of tokens must not slow the rest of the session. */
const MOST_SECRETS = 2000

export function noteSecrets({ secrets }: Task, { output }: Step, { label, effects }: AnalysedStep): void {
  const call = label.slice(0, LONGEST_CALL)
  const inFiles = effects.flatMap(effect => {
    if (effect.is !== 'read' && effect.is !== 'change') return []
    const texts = effect.is === 'read' ? [effect.shown] : effect.hunks.flatMap(hunk => [hunk.oldText, hunk.newText])
    // In a file of secrets, a value needs no telling name.
    const unnamed = isSecretFile(effect.path) ? valuesIn(texts.join('\n').slice(0, MOST_OF_FILE)) : []
    return effect.is === 'read' ? unnamed : [...unnamed, ...texts.flatMap(secretsNamedIn)]
  })
  const isFromEnv = output.includes('.env') && output.match(ENV_FILE)?.some(isSecretFile)
  const found = [
    secretsTakenFrom(call, redact(call)),
    secretsAskedFor(call, output),
    secretsNamedIn(output),
    inFiles,
    isFromEnv ? (output.match(/=.*/g) ?? []).flatMap(valuesIn) : [],
  ]
  for (const secret of new Set(found.flat()).values().take(MOST_SECRETS)) secrets.add(secret)
}

/** The session's secrets, with those that only the task's messages give away. */
export function secretsOf({ secrets, turns, reports, isSubagent }: Task): Set<string> {
  const prompts = turns.map(turn => turn.prompt)
  const answers = prompts.filter((prompt, i) => answersWithSecret(prompt, turns[i - 1]?.closing ?? ''))
  // An agent may hand another a secret that only its own session showed to be one.
  const handed = [...reports, ...(isSubagent ? prompts : [])].flatMap(valuesIn).filter(isOpaque)
  for (const secret of [...answers.map(text => text.trim()).filter(isTellingSecret), ...handed]) secrets.add(secret)
  return secrets
}

/** For what is stored before the task is learned, and so apart from its prompts. */
export function withoutSecretsOf<T>(task: Task, value: T): T {
  const named = task.turns.flatMap(({ prompt }) => secretsTakenFrom(prompt, redact(prompt)))
  return withoutSecrets(value, [...secretsOf(task), ...named])
}
