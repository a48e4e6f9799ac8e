import { argumentsOf, isProjectCheck } from '../../analysis/command/command.ts'
import { inLoginShell } from '../../analysis/command/parse.ts'
import { isSafeToOffer } from '../../analysis/command/safety.ts'
import { baseName, isOutside } from '../../analysis/paths.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { type CheckRun, runsOf } from '../../analysis/task/timeline.ts'
import { digest } from '../../base/text.ts'
import type { Fact } from './record.ts'
import { asRun, isWholeTree, oddnessOf, stemOf } from './spelling.ts'

const ACTIVATES = /^(?:source|\.|nvm use|conda activate)$/

/** The last word of a task on each command: that it passed, or that it cannot even start. */
export function factsOf({ task, timeline }: TaskAnalysis): Fact[] {
  const facts = new Map<string, Fact>()
  let preludes: CheckRun[] = []
  for (const run of runsOf(timeline)) {
    const { command, step } = run
    // What a line activates lasts in a persistent shell. What it exports is mostly for that line alone.
    preludes = preludes.filter(
      one => one.step === step || (step.shell?.persistent && ACTIVATES.test(one.command.runner)),
    )
    if (ACTIVATES.test(command.runner) || command.runner === 'export')
      preludes = [...preludes.filter(one => one.step === step || one.command.runner !== command.runner), run]
    if (!isWorthKnowing(run)) continue
    const stem = stemOf(command)
    const works = run.outcome === 'passed'
    const ran = works ? lineOf(run, preludes) : undefined
    if (works ? !ran : !cannotStart(run) || !isSafeToOffer(stem)) continue
    const fact: Fact = {
      id: factId(command.folder, stem),
      taskId: task.id,
      sessionId: task.sessionId,
      time: step.time || task.time,
      purpose: command.purpose,
      runner: command.runner,
      command: stem,
      ...(ran && { ran }),
      folder: command.folder,
      ...(command.workspace && { workspace: command.workspace }),
      works,
      targeted: command.selectors.length > 0 || command.targets.some(target => !isWholeTree(target)),
      needs: command.need ? [command.need] : [],
    }
    const earlier = facts.get(fact.id)
    const wasPlainer = works && earlier?.works && (oddnessOf(earlier) ?? 0) < (oddnessOf(fact) ?? 0)
    facts.set(fact.id, wasPlainer ? { ...earlier, time: fact.time } : fact)
  }
  return [...facts.values()]
}

export function factId(folder: string, command: string): string {
  return digest(folder, command.replace(/^\.\//, ''))
}

function isWorthKnowing({ command, scratch }: CheckRun): boolean {
  const isOneTestFile = /^test_|[._](?:test|spec)\./.test(baseName(command.script ?? ''))
  const buildsOneThing = command.purpose === 'build' && !command.need && !command.targets.every(isWholeTree)
  const isElsewhere = [command.workFolder, command.script ?? ''].some(isOutside)
  return (
    (isProjectCheck(command) || command.purpose === 'fix') &&
    !scratch &&
    !isOneTestFile &&
    !buildsOneThing &&
    !isElsewhere
  )
}

/** With what prepared its shell. Nothing if that would not work from its folder in a new shell. */
function lineOf({ command }: CheckRun, preludes: CheckRun[]): string | undefined {
  const isPlaced = preludes.every(one => one.command.folder === command.folder || one.command.runner === 'export')
  const before = preludes.map(one => one.command.text)
  const line = [...before, command.text].join(' && ')
  const variables = [...line.matchAll(/\$\{?(\w+)/g)].map(([, name = '']) => name)
  const isSet = (name: string): boolean => /^(?:HOME|PWD|PATH|USER|TMPDIR)$/.test(name) || line.includes(`${name}=`)
  if (!isPlaced || !variables.every(isSet) || !isSafeToOffer(line)) return undefined
  return inLoginShell(command.loginShell, [...before, asRun(command)].join(' && '))
}

/** A refused option or target says nothing against the command, and neither does a try from the wrong folder. */
function cannotStart({ outcome, reading, command, step }: CheckRun): boolean {
  const [error] = reading.errors
  if (outcome !== 'failed' || error?.nature !== 'launch' || step.shell?.otherFolder !== undefined) return false
  if (!error.missing) return argumentsOf(command) === ''
  // A task cannot start without the program that it calls.
  const lacksProgram = error.category === 'command-not-found' && !argumentsOf(command).includes(error.missing)
  return lacksProgram || command.launcher.join(' ').includes(error.missing)
}
