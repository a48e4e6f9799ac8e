import type { Command } from '../../analysis/command/command.ts'
import type { AnalysedStep } from '../../analysis/effects.ts'
import { couldNotRun, repeats } from '../../analysis/task/recoveries.ts'
import { type CheckRun, type PlacedEffect, runsOf } from '../../analysis/task/timeline.ts'
import type { HintResult } from '../../store/telemetry.ts'
import type { Failure } from './failure.ts'
import { type Fault, faultOf, getsPast, nameOfProgram } from './faults.ts'
import type { Repair } from './record.ts'
import { classTriggerOf, lineTriggerOf, triggerOf } from './triggers.ts'
import { haveOneHead, planOfStored, textOf, wordsOf } from './words.ts'

/** What a repair hint asked for. */
export interface Expected {
  repair: Repair
  failure: Failure
  command: string | undefined
  files: string[]
  /** Whether the command does the failed one's job itself. */
  standsIn: boolean
}

/** `later` and `steps` are all that the task did after the hint. */
export function resultOf(expected: Expected, later: PlacedEffect[], steps: AnalysedStep[]): HintResult {
  const { repair, failure, command, files, standsIn } = expected
  const { run: failed, fault } = failure
  if (fault) return resultOfWords(expected, fault, steps)
  if (!failed) return 'unknown'
  const { trigger, lineTrigger } = repair
  const commands = command?.split(' && ').map(text => spelled({ text })) ?? []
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
  const triggers = next.reading.errors.flatMap(error => [
    triggerOf(error),
    classTriggerOf(error),
    lineTriggerOf(error.message),
  ])
  const persists = triggers.includes(trigger) || triggers.includes(lineTrigger ?? '')
  return persists || (standsIn && couldNotRun(next)) ? 'in-vain' : 'cleared'
}

/** For a hint at any program: the log shows what came of it in the command lines, and not in runs. */
function resultOfWords(
  { repair: { fix }, command, standsIn }: Expected,
  fault: Fault,
  later: AnalysedStep[],
): HintResult {
  const name = nameOfProgram(fault.program)
  const asked = planOfStored(command ?? '').programs.map(textOf)
  const wanted = asked.filter(text => !fault.shell.programs.some(program => textOf(program) === text))
  const attempts = later.flatMap(step => step.shell?.programs.map(program => ({ step, program })) ?? [])
  const isMended = (text: string): boolean => 'worked' in fix && !!fix.refused && !text.includes(fix.refused)
  const at = attempts.findIndex(({ program }) =>
    command
      ? (wanted.length > 0 ? wanted : asked).some(text =>
          spelled({ text: textOf(program) }).startsWith(spelled({ text })),
        )
      : nameOfProgram(program) === name && isMended(textOf(program)),
  )
  if (at < 0) return 'ignored'
  const isRerun = ({ program }: (typeof attempts)[number]): boolean =>
    haveOneHead(wordsOf(fault.program), wordsOf(program))
  const next = standsIn ? attempts[at] : attempts.slice(at + 1).find(isRerun)
  if (!next) return 'unchecked'
  if (getsPast(next.step, next.program, fault)) return faultOf(next.step) ? 'cleared' : 'green'
  return faultOf(next.step)?.program === next.program ? 'in-vain' : 'unchecked'
}

/** A command's words as they are compared with a hint's. */
export function spelled({ text }: Pick<Command, 'text'>): string {
  return `${text.replace(/(?<=^| )\.\//g, '')} `
}
