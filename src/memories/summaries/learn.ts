import { isSecretFile } from '../../analysis/redact/index.ts'
import { diffText } from '../../analysis/diff-text.ts'
import { factsOf } from '../facts/learn.ts'
import { isVerified, isWorthATrace } from './verified.ts'
import { playbookSteps } from './steps-by-role.ts'
import { intentOf } from '../../analysis/task/prompts.ts'
import type { Guard, Lesson, Playbook, Summary } from './record.ts'
import { repairsOf } from '../repairs/learn.ts'
import { slice } from './slice.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'

/** `guards` describe the changed files as they now stand; there are none without a working tree. */
export function lessonOf(analysis: TaskAnalysis, guards: Guard[] = []): Lesson {
  const { task, netEdits } = analysis
  const { id, sessionId, time } = task
  const symbolsIn = (path: string): string[] =>
    guards.find(guard => guard.path === path)?.symbols.map(({ name }) => name) ?? []
  const summary: Summary = {
    id,
    sessionId,
    time,
    intent: intentOf(task.prompt),
    prompt: task.prompt,
    stepCount: task.steps.length,
    steps: slice(analysis),
    files: netEdits.files.map(({ path, op }) => ({ path, op, symbols: symbolsIn(path) })),
    diff: diffText(netEdits.files.filter(file => !isSecretFile(file.path))),
    verified: isVerified(analysis),
  }
  const repairs = repairsOf(analysis)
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
  return { summary, playbook, repairs, facts: factsOf(analysis) }
}
