import { lineOf, partsOf } from '../../analysis/attempts/line.ts'
import type { Ran } from '../../analysis/attempts/ran.ts'
import { mayLeadElsewhere } from '../../analysis/attempts/remedy.ts'
import { argumentsOf, type Command, isProjectCheck } from '../../analysis/command/command.ts'
import { isSafeToOffer } from '../../analysis/command/safety.ts'
import type { Run } from '../../analysis/effects.ts'
import { baseName, isOutside } from '../../analysis/paths.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { digest } from '../../base/text.ts'
import type { Fact } from './record.ts'
import { asRun, isWholeTree, oddnessOf, stemOf } from './spelling.ts'

const ALWAYS_SET = new Set(['HOME', 'PWD', 'PATH', 'USER', 'TMPDIR'])

/** The last word of a task on each command: that it passed, or that it cannot even start. */
export function factsOf({ task, ran: all, attempts, netEdits }: TaskAnalysis): Fact[] {
  const facts = new Map<string, Fact>()
  const leadElsewhere = attempts.flatMap(({ attempt: { symptom, end } }) =>
    end.is === 'gone' && mayLeadElsewhere(symptom, end.difference) ? end.difference.added.map(({ text }) => text) : [],
  )
  const lines = new Map<string, string | undefined>()
  for (const one of all) {
    const { run, step, position } = one
    if (!run || position < 1 || !isWorthKnowing(run, netEdits.isScratch)) continue
    const { command } = run
    const works = run.outcome === 'passed'
    if (!works && !cannotStart(run, one)) continue
    const { text, folder } = lineOf(one)
    if (!lines.has(text)) lines.set(text, standsAlone(text) ? withPaths(text, command) : undefined)
    const ran = lines.get(text)
    if (!ran || (leadElsewhere.length > 0 && partsOf(one).some(part => leadElsewhere.includes(part.text)))) continue
    const stem = stemOf(command)
    const fact: Fact = {
      id: factId(command.folder, stem),
      taskId: task.id,
      sessionId: task.sessionId,
      time: step.time || task.time,
      purpose: command.purpose,
      runner: command.runner,
      command: stem,
      ran,
      folder,
      ...(command.workspace && { workspace: command.workspace }),
      works,
      targeted:
        command.selectors.length > 0 || command.targets.some(target => !isWholeTree(target) && !buildsFolder(command)),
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

function isWorthKnowing({ command, scratch }: Run, isScratch: (path: string) => boolean): boolean {
  const isOneTestFile = /^test_|[._](?:test|spec)\./.test(baseName(command.script ?? ''))
  const buildsOneThing =
    command.purpose === 'build' && !command.need && !buildsFolder(command) && !command.targets.every(isWholeTree)
  const isForTheMoment =
    scratch || [command.workFolder, command.script ?? ''].some(path => isOutside(path) || isScratch(path))
  return (isProjectCheck(command) || command.purpose === 'fix') && !isForTheMoment && !isOneTestFile && !buildsOneThing
}

/** Its operand is the folder that it builds in, and not a part to build. */
function buildsFolder({ runner }: Command): boolean {
  return runner === 'cmake --build'
}

/** Whether it would work in a new shell. */
function standsAlone(line: string): boolean {
  const variables = Array.from(line.matchAll(/\$\{?(\w+)/g), ([, name = '']) => name)
  return (
    variables.every(name => ALWAYS_SET.has(name) || line.includes(`${name}=`)) &&
    !line.includes('…') &&
    isSafeToOffer(line)
  )
}

function withPaths(line: string, command: Command): string {
  return buildsFolder(command) ? line : line.replace(command.text, () => asRun(command))
}

/** A refused option or target says nothing against the command, and neither does a try from the wrong folder. */
function cannotStart({ outcome, reading, command }: Run, { shell }: Ran): boolean {
  const [error] = reading.errors
  if (outcome !== 'failed' || error?.nature !== 'launch' || shell.otherFolder !== undefined) return false
  if (!error.missing) return argumentsOf(command) === ''
  // A task cannot start without the program that it calls.
  const lacksProgram = error.category === 'command-not-found' && !argumentsOf(command).includes(error.missing)
  return lacksProgram || command.launcher.join(' ').includes(error.missing)
}
