import { analyseCommand, type Command, covers } from '../../analysis/command/command.ts'
import type { Program } from '../../analysis/command/plan.ts'
import type { AnalysedStep } from '../../analysis/effects.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { type Fault, faultOf, getsPast, isSentElsewhere, nameOfProgram, runOf } from './faults.ts'
import { changesState, ranBefore } from './prerequisites.ts'
import { haveOneHead, pathsOf, wordsOf } from './words.ts'

/** The commands that changed something between a failure and the run that got past it. */
export interface Setup {
  commands: Command[]
  step: AnalysedStep
  program: Program
}

/** Finding out what is wrong with a machine or a clone can take many looks. */
const FURTHEST = 20
const CHANGES_THE_CLONE =
  /^git (?:pull|fetch|rebase|merge|read-tree|update-index|stash|checkout|switch|reset|restore|clean|rm|gc|prune|init|cherry-pick|worktree (?:prune|repair|remove)|remote (?:add|set-url|update))\b|^gh (?:auth (?:login|switch|refresh|setup-git)|repo set-default|pr checkout)\b/

/** For a failure that no passing check followed: a refusal by Git, say, or a check that went on to other errors. */
export function setupAfter(fault: Fault, later: AnalysedStep[], { netEdits }: TaskAnalysis): Setup | undefined {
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
    for (const program of step.shell?.programs ?? []) {
      if (isRerun(step, program, fault)) {
        if (isSentElsewhere(step, program, fault)) return undefined
        if (getsPast(step, program, fault)) return commands.length > 0 ? { commands, step, program } : undefined
        if (faultOf(step)?.error.key === fault.error.key) commands = []
        continue
      }
      // What is staged or committed belongs to that one task, and may be the cure.
      const head = wordsOf(program).head.slice(0, 2).join(' ')
      if (isOfGit && /^git (?:add|commit)$/.test(head) && !fault.shell.text.includes(head)) return undefined
      const run = runOf(step, program)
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
  if (nameOfProgram(program) !== nameOfProgram(fault.program) || program.folder !== fault.program.folder) return false
  const [before, now] = [wordsOf(fault.program), wordsOf(program)]
  const run = runOf(step, program)
  if (fault.run && run && !covers(run.command, fault.run.command)) return false
  return haveOneHead(before, now) && before.values.every(value => now.values.includes(value))
}
