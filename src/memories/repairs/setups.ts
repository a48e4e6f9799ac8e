import { analyseCommand, type Command, covers, isProjectCheck } from '../../analysis/command/command.ts'
import type { Program } from '../../analysis/command/plan.ts'
import type { AnalysedStep } from '../../analysis/effects.ts'
import type { ErrorSignature } from '../../analysis/output/types.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { clearedBy } from './cleared.ts'
import { type Fault, faultOf, getsPast, isSentElsewhere, nameOfProgram, runOf } from './faults.ts'
import { changesState, ranBefore } from './prerequisites.ts'
import { haveOneHead, isSetting, optionOnlyShows, pathsOf, wordsOf } from './words.ts'

/** The commands that changed something between a failure and the run that got past it. */
export interface Setup {
  commands: Command[]
  step: AnalysedStep
  program: Program
  /** Where it is not the fault's first. */
  error?: ErrorSignature
}

/** Finding out what is wrong with a machine or a clone can take many looks. */
const FURTHEST = 20
const CHANGES_THE_CLONE =
  /^git (?:pull|fetch|rebase|merge|read-tree|update-index|stash|checkout|switch|reset|restore|clean|rm|gc|prune|init|cherry-pick|worktree (?:prune|repair|remove)|remote (?:add|set-url|update))\b|^gh (?:auth (?:login|switch|refresh|setup-git)|repo set-default|pr checkout)\b/

/** For a failure that no passing check followed: a refusal by Git, say, or a check that went on to other errors. */
export function setupAfter(fault: Fault, later: AnalysedStep[], { netEdits, task }: TaskAnalysis): Setup | undefined {
  if (fault.error.nature === 'style' || fault.run?.scratch || fault.isGuess) return undefined
  const isOfGit = /^(?:git|gh)$/.test(nameOfProgram(fault.program)) && /^(?:git|gh|unknown)$/.test(fault.error.tool)
  let commands: Command[] = []
  for (const step of later.slice(0, FURTHEST)) {
    const isEdited = step.effects.some(
      effect =>
        (effect.is === 'change' && effect.by !== 'command' && !effect.path.startsWith('/tmp/')) ||
        (effect.is === 'tree' && !isOfGit && effect.op !== 'commit'),
    )
    if (isEdited) return undefined
    // A step that made a private file has lost its line, and `cp .env.example .env` shows nothing of that file.
    for (const effect of step.shell || isOfGit ? [] : step.effects)
      if (effect.is === 'run' && effect.command.runner === 'cp' && changesState(effect, fault.error))
        commands.push(effect.command)
    for (const program of step.shell?.programs ?? []) {
      const run = runOf(step, program)
      const error = commands.length > 0 && run && clearedBy(run, fault, task.steps)
      if (error) return { commands, step, program, error }
      if (isRerun(step, program, fault)) {
        if (isSentElsewhere(step, program, fault)) return undefined
        if (getsPast(step, program, fault)) return commands.length > 0 ? { commands, step, program } : undefined
        if (faultOf(step)?.error.key === fault.error.key) commands = []
        continue
      }
      // What is staged or committed belongs to that one task, and may be the cure.
      const head = wordsOf(program).head.slice(0, 2).join(' ')
      if (isOfGit && /^git (?:add|commit)$/.test(head) && !fault.shell.text.includes(head)) return undefined
      if (run && ranBefore(run.command, fault)) continue
      if (run?.command.script && netEdits.isScratch(run.command.script)) return undefined
      if (run && changesState(run, fault.error) && !isOfGit) commands.push(run.command)
      else if (isOfGit && CHANGES_THE_CLONE.test(wordsOf(program).head.join(' ')) && getsPast(step, program, fault))
        commands.push(analyseCommand(program, program.start, pathsOf(program)))
      else if (isOfGit && run?.command.purpose === 'setup' && run.outcome === 'passed') commands.push(run.command)
    }
  }
  return undefined
}

function isRerun(step: AnalysedStep, program: Program, fault: Fault): boolean {
  if (program.folder !== fault.program.folder) return false
  const run = runOf(step, program)
  if (fault.run && run && !covers(run.command, fault.run.command)) return false
  if (fault.run && run && isProjectCheck(run.command) && termsOf(run.command) === termsOf(fault.run.command))
    return true
  if (nameOfProgram(program) !== nameOfProgram(fault.program)) return false
  const [before, now] = [wordsOf(fault.program), wordsOf(program)]
  return haveOneHead(before, now) && before.values.every(value => now.values.includes(value))
}

/** All that may change a check's result besides its runner and targets. */
function termsOf({ launcher, options }: Command): string {
  return [...launcher.filter(isSetting), ...options].filter(word => !optionOnlyShows(word)).join(' ')
}
