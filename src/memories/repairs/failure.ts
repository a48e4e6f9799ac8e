import type { Command } from '../../analysis/command/command.ts'
import type { Run } from '../../analysis/effects.ts'
import type { Fault } from './faults.ts'
import { shortTextOf, wordsOf } from './words.ts'

/** A command that failed: a run, or any program of a command line. */
export interface Failure extends Pick<Command, 'text' | 'runner' | 'purpose' | 'folder'> {
  run?: Run
  fault?: Fault
}

export function failureOfRun(run: Run): Failure {
  const { text, runner, purpose, folder } = run.command
  return { text, runner, purpose, folder, run }
}

export function failureOfFault(fault: Fault): Failure {
  const words = wordsOf(fault.program)
  const { runner = words.head.slice(0, 2).join(' '), purpose = 'other' } = fault.run?.command ?? {}
  return { text: shortTextOf(words), runner, purpose, folder: fault.program.folder, fault }
}
