import type { Command } from '../../analysis/command/command.ts'
import type { Run } from '../../analysis/effects.ts'
import { couldNotRun, repeats } from '../../analysis/task/recoveries.ts'
import { type CheckRun, type PlacedEffect, runsOf } from '../../analysis/task/timeline.ts'
import type { HintResult } from '../../store/telemetry.ts'
import { classTriggerOf, triggerOf } from './triggers.ts'

/** What a repair hint asked for. */
export interface Expected {
  trigger: string
  failed: Run
  standsIn: boolean
  commands: string[]
  files: string[]
}

/** `later` is all that the task did after the hint. */
export function resultOf(expected: Expected, later: PlacedEffect[]): HintResult {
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
