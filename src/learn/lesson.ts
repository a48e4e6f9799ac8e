import { isSecretFile } from '../analysis/redact/index.ts'
import { diffText } from './diff-text.ts'
import { factsOf } from './facts.ts'
import { isVerified, isWorthATrace } from './gate.ts'
import { playbookSteps } from './playbook-steps.ts'
import { intentOf } from './prompts.ts'
import type { Guard, Lesson, Playbook, Summary } from './records.ts'
import { repairsOf } from './repairs.ts'
import { slice } from './slice.ts'
import type { Study } from './study.ts'

/** `guards` describe the changed files as they now stand; there are none without a working tree. */
export function lessonOf(study: Study, guards: Guard[] = []): Lesson {
  const { task, lasting } = study
  const { id, sessionId, time } = task
  const symbolsIn = (path: string): string[] =>
    guards.find(guard => guard.path === path)?.symbols.map(({ name }) => name) ?? []
  const summary: Summary = {
    id,
    sessionId,
    time,
    intent: intentOf(task.prompt),
    prompt: task.prompt,
    stepCount: task.deeds.length,
    steps: slice(study),
    files: lasting.files.map(({ path, op }) => ({ path, op, symbols: symbolsIn(path) })),
    diff: diffText(lasting.files.filter(file => !isSecretFile(file.path))),
    verified: isVerified(study),
  }
  const repairs = repairsOf(study)
  const playbook: Playbook | undefined = isWorthATrace(summary.verified, summary.files.length, repairs)
    ? {
        id,
        sessionId,
        time,
        intent: summary.intent,
        steps: playbookSteps(summary),
        files: summary.files,
        guards,
        errors: [
          ...new Set(
            repairs
              .filter(({ fix, error }) => fix.kind === 'edit' && error.distinctive)
              .map(({ error }) => error.message),
          ),
        ],
        repairs: [...new Map(repairs.map(({ id, fix }) => [id, { id, kind: fix.kind }])).values()],
      }
    : undefined
  return { summary, playbook, repairs, facts: factsOf(study) }
}
