import type { Run } from '../analysis/acts.ts'
import type { Job } from '../analysis/command/job.ts'
import { couldNotRun, repeats } from './recoveries.ts'
import { type CheckRun, type Moment, runsOf } from './timeline.ts'
import { classTriggerOf, triggerOf } from './triggers.ts'

export type HintKind = 'facts' | 'repair' | 'recall' | 'cochange' | 'known-failure' | 'compacted-index'

/**
 * A repair that was followed turned the check `green`, `cleared` its error from a check that stayed red, was
 * `in-vain`, or went `unchecked`. A partner is `adopted` when it is read or edited. With no later step, it is `unknown`.
 */
export type Outcome = 'green' | 'cleared' | 'in-vain' | 'unchecked' | 'adopted' | 'ignored' | 'unknown'

/** What to look for after a hint, to tell whether it did good. */
export type Expectation = { memory: string } & (
  | { partner: string }
  | { trigger: string; failed: Run; standsIn: boolean; commands: string[]; files: string[] }
)

export interface HintRecord {
  id: string
  time: number
  sessionId: string
  kind: HintKind
  chars: number
  outcomes: { memory: string; outcome: Outcome }[]
}

/** `later` is all that the task did after the hint. */
export function outcomeOf(expected: Expectation, later: Moment[]): Outcome {
  if (later.length === 0) return 'unknown'
  if ('partner' in expected) {
    return later.some(moment => (moment.is === 'read' || moment.is === 'change') && moment.path === expected.partner)
      ? 'adopted'
      : 'ignored'
  }
  const { commands, files, failed, standsIn, trigger } = expected
  const followed = later.find(moment =>
    moment.is === 'run'
      ? commands.some(command => spelled(moment.job).startsWith(command))
      : moment.is === 'change' && files.includes(moment.path),
  )
  if (!followed) return 'ignored'
  const isRerun = (run: CheckRun): boolean => run.at > followed.at && run.outcome !== 'none' && repeats(run, failed)
  const next = standsIn && followed.is === 'run' ? followed : runsOf(later).find(isRerun)
  if (!next || next.outcome === 'none') return followed.is === 'run' && couldNotRun(followed) ? 'in-vain' : 'unchecked'
  if (next.outcome === 'passed') return 'green'
  const persists = next.reading.errors.some(error => triggerOf(error) === trigger || classTriggerOf(error) === trigger)
  return persists || (standsIn && couldNotRun(next)) ? 'in-vain' : 'cleared'
}

/** A command's words as they are compared with a hint's. */
export function spelled({ text }: Pick<Job, 'text'>): string {
  return `${text.replace(/(?<=^| )\.\//g, '')} `
}
