import type { Program } from '../../../analysis/command/plan.ts'
import type { AnalysedStep } from '../../../analysis/effects.ts'
import { isOutside } from '../../../analysis/paths.ts'
import type { TaskAnalysis } from '../../../analysis/task/analyse.ts'
import { mayHaveMended } from '../../../analysis/task/substitutions.ts'
import { type Fault, getsPast, isRefusal, nameOfProgram, runOf } from '../faults.ts'
import { programsInside } from '../unread.ts'
import { textOf } from '../words.ts'
import { type Attempt, type Correction, correctionOf } from './judge.ts'

/** Further on than this, a command is no longer an answer to the one that failed. */
const FURTHEST = 12
const MOST_PROGRAMS = 20

/** The first later command that is the failed one, put right, and that got past its error. */
export function correctionAfter(fault: Fault, later: AnalysedStep[], analysis: TaskAnalysis): Correction | undefined {
  // Of code that was written for the moment, only what it lacked is worth knowing.
  const isLacking = /^(?:command-not-found|ModuleNotFoundError)$/.test(fault.error.category)
  if (fault.error.nature === 'style' || (fault.run?.scratch && !isLacking)) return undefined
  // No edit teaches a program another option, or a shell to leave a pattern alone.
  const isSpelling = /^(?:usage|no-match)$/.test(fault.error.category) && !fault.run?.command.script
  if (isOutside(fault.program.folder) && !isSpelling) return undefined
  for (const step of later.slice(0, FURTHEST)) {
    for (const program of step.shell
      ? [...programsInside(step.shell), ...step.shell.programs].slice(0, MOST_PROGRAMS)
      : []) {
      if (program.words.length === 0) continue
      const attempt: Attempt = { step, program, run: runOf(step, program) }
      const correction = correctionOf(fault, attempt)
      if (correction && getsPast(step, program, fault)) return correction
      // It works as it stood, so the cause lay elsewhere.
      if (!correction && isSame(program, fault.program) && getsPast(step, program, fault)) return undefined
      const { run } = attempt
      const isSetUp =
        run?.command.purpose === 'setup' || (!!run && mayHaveMended(run) && fault.error.nature === 'environment')
      if (!isSpelling && isSetUp) return undefined
    }
    const dropped = withoutCulprit(fault, step)
    if (dropped) return dropped
    if (!isSpelling && changesFiles(step, analysis)) return undefined
  }
  return undefined
}

/** The same line, less a `cd` or a filter that was refused. */
function withoutCulprit(fault: Fault, step: AnalysedStep): Correction | undefined {
  const { program, shell, error } = fault
  const isCd = nameOfProgram(program) === 'cd'
  const needed = isCd ? shell.programs[shell.programs.indexOf(program) + 1] : program.fedBy
  const programs = step.shell?.programs ?? []
  if (!isRefusal(error) || !needed || programs.some(other => nameOfProgram(other) === nameOfProgram(program))) return
  const again = programs.find(other => other.words.join() === needed.words.join())
  if (!again) return
  // What fed a filter had run already, so only the line's own end is in question.
  const isWhole = step.shell?.end.status === 'exited' && step.shell.end.code === 0
  if (!(isCd ? getsPast(step, again, fault) : isWhole && again.pipedTo.length < needed.pipedTo.length)) return
  return { attempt: { step, program: again, run: runOf(step, again) }, refused: error.missing, isDropped: true }
}

function isSame(a: Program, b: Program): boolean {
  return a.folder === b.folder && a.words.length === b.words.length && textOf(a) === textOf(b)
}

function changesFiles({ effects }: AnalysedStep, { netEdits }: TaskAnalysis): boolean {
  return effects.some(effect =>
    effect.is === 'change'
      ? !isOutside(effect.path) &&
        !effect.path.endsWith('.log') &&
        !(netEdits.isScratch(effect.path) && effect.by === 'command')
      : effect.is === 'copy' || (effect.is === 'tree' && effect.op !== 'commit'),
  )
}
