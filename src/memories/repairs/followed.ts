import type { Run } from '../../analysis/effects.ts'
import type { Command } from '../../analysis/command/command.ts'
import { couldNotRun, repeats } from '../../analysis/task/recoveries.ts'
import { type CheckRun, type PlacedEffect, runsOf } from '../../analysis/task/timeline.ts'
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
export function outcomeOf(expected: Expectation, later: PlacedEffect[]): Outcome {
  if (later.length === 0) return 'unknown'
  if ('partner' in expected) {
    return later.some(effect => (effect.is === 'read' || effect.is === 'change') && effect.path === expected.partner)
      ? 'adopted'
      : 'ignored'
  }
  const { commands, files, failed, standsIn, trigger } = expected
  const followed = later.find(effect =>
    effect.is === 'run'
      ? commands.some(command => spelled(effect.command).startsWith(command))
      : effect.is === 'change' && files.includes(effect.path),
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
export function spelled({ text }: Pick<Command, 'text'>): string {
  return `${text.replace(/(?<=^| )\.\//g, '')} `
}
