import { once } from '../base/once.ts'
import { digest } from '../base/text.ts'
import { exitedBadly, exitedWell } from '../sessions/exits.ts'
import type { ShellStep } from '../sessions/types.ts'
import { type Command, isProjectCheck } from './command/command.ts'
import { activates, type Plan, type Program, planOf } from './command/plan.ts'
import { mayBeCut } from './command/proof.ts'
import { changedState } from './command/state.ts'
import { isUnknown } from './command/tools.ts'
import type { AnalysedStep, Effect, Run, ShellCall } from './effects.ts'
import { ErrorPlaces } from './error-places.ts'
import { lookupsOfShell } from './lookups.ts'
import { resultsOf } from './outcome.ts'
import { type Locate, locatedReading } from './output/located.ts'
import { readOutput } from './output/read.ts'
import { signatureOf } from './output/signature.ts'
import type { ErrorSignature, OutputReading } from './output/types.ts'
import { baseName, isOutside, isTestPath, type RepoPaths } from './paths.ts'
import { soundsAlarming, soundsPleased } from './scripts.ts'
import type { SessionFiles } from './session-files.ts'
import { type PlacedPlan, ShellFolder } from './shell-folder.ts'

export type ShellLine = Pick<ShellStep, 'command' | 'cwd' | 'dialect' | 'persistent'>

/** Says what each command line of one session did. */
export class ShellSteps {
  readonly #paths: RepoPaths
  readonly #files: SessionFiles
  readonly #folder: ShellFolder
  readonly #places: ErrorPlaces
  /** Scripts that have failed an assertion, and so do test something. */
  readonly #asserting = new Set<string>()
  #hasHook = false
  #activations: Program[] = []

  constructor(paths: RepoPaths, files: SessionFiles) {
    this.#paths = paths
    this.#files = files
    this.#folder = new ShellFolder(path => files.seen.has(paths.of(path)))
    this.#places = new ErrorPlaces(paths, files.seen)
  }

  plan(line: ShellLine): Plan {
    return planOf(line.command, this.#folder.startOf(line), line.dialect, this.#paths)
  }

  interpret(step: ShellStep): Pick<AnalysedStep, 'effects' | 'shell' | 'lookups'> {
    const placed = this.#folder.follow(step, cwd => planOf(step.command, cwd, step.dialect, this.#paths))
    const read = once(() => readOutput(step.output))
    return {
      effects: this.#shellEffects(step, placed.plan, read),
      shell: this.#shellCall(step, placed, read),
      lookups: lookupsOfShell(placed.plan.programs, step, this.#paths),
    }
  }

  #shellCall(
    step: ShellStep,
    { plan: { parts, programs }, cwd, otherCwd }: PlacedPlan,
    read: () => OutputReading,
  ): ShellCall {
    const { command: text, dialect, persistent, end, output } = step
    const reading = once(() => {
      const last = parts.findLast(part => part.is === 'command')
      const from = programs.at(-1)?.cwd ?? cwd
      const place = last && this.#places.of(last.command, last.invocation.cwd, output)
      return this.#located(read(), place?.locate ?? (file => this.#paths.of(from, file)))
    })
    const activations = persistent ? this.#activations : []
    const activated = exitedWell(end) ? programs.filter(activates) : []
    if (persistent && activated.length > 0) this.#activations = activated
    return {
      text,
      dialect,
      persistent,
      activations,
      folder: this.#paths.of(cwd),
      otherFolder: otherCwd && this.#paths.of(otherCwd),
      programs,
      end,
      output,
      get reading() {
        return reading()
      },
    }
  }

  #shellEffects(step: ShellStep, plan: Plan, read: () => OutputReading): Effect[] {
    if (step.end.status === 'unfinished' && (step.end.reason === 'denied' || step.end.reason === 'not-run')) return []
    const commands = plan.parts.filter(part => part.is === 'command')
    if (commands.length === 0) {
      const effects = plan.parts.filter(part => part.is !== 'command')
      // A lone edit that failed changed nothing. In a longer line, the log does not say which part failed.
      const isVoid =
        exitedBadly(step.end) && effects.length === 1 && !(effects[0]?.is === 'change' && effects[0].op === 'delete')
      return isVoid
        ? []
        : effects.map(effect => this.#files.note(effect.is === 'read' ? { ...effect, shown: step.output } : effect))
    }
    const results = resultsOf({ commands, programs: plan.programs, step, reading: read() })
    const resultOf = new Map(commands.map((planned, i) => [planned, results[i]]))
    const outputDigest = digest(step.output)
    const commitFailed = commands.some(
      ({ command }, i) => command.purpose === 'commit' && results[i]?.outcome === 'failed',
    )
    return plan.parts.flatMap((part): Effect[] => {
      if (part.is === 'tree' && part.op === 'commit' && commitFailed) return []
      if (part.is !== 'command') return [this.#files.note(part)]
      const { outcome = 'none', reading = read() } = resultOf.get(part) ?? {}
      const { command, locate } = this.#places.of(part.command, part.invocation.cwd, step.output)
      const run = this.#runOf(
        {
          is: 'run',
          command,
          program: plan.programs.indexOf(part.invocation),
          outcome,
          reading: this.#located(reading, locate),
          changedState: (outcome === 'passed' || !!reading.rewroteFiles) && changedState(command, reading, step.output),
          filtered: mayBeCut(part.invocation, plan.programs, step.output),
          outputDigest,
          scratch: false,
        },
        step,
      )
      const edits =
        outcome === 'failed'
          ? []
          : this.#files.editsBy(run.command, part.invocation.cwd, commands.length > 1 ? '' : step.output)
      return edits.length > 0 ? edits.map(edit => this.#files.note(edit)) : [run]
    })
  }

  #located(reading: OutputReading, locate: Locate): OutputReading {
    return locatedReading(reading, locate, text => this.#paths.relativise(text))
  }

  /** Corrects what a script's name suggested by what the session knows of it. */
  #runOf(run: Run, { output }: ShellStep): Run {
    const { command, reading } = run
    const isOwn = (path: string): boolean => this.#files.isScratch(path)
    const scratch = command.inline !== undefined || [command.script ?? [], command.scope].flat().some(isOwn)
    let { purpose } = command
    // The name of a scratch script, or of one from elsewhere, says nothing of this project.
    if (command.script && (isOwn(command.script) || (isOutside(command.script) && !reading.tests))) purpose = 'script'
    else if (!isProjectCheck(command) && isUnknown(purpose) && reading.tests) purpose = 'test'
    const isTestFile =
      purpose === 'script' &&
      !(isOutside(command.script ?? '') && !scratch) &&
      isTestPath(baseName(command.script ?? ''))
    if (command.script && reading.errors[0]?.category.includes('Assert')) this.#asserting.add(command.script)
    // Python runs a file of test functions without calling any, and exits 0.
    const isMuteTestFile =
      !!command.script?.endsWith('.py') &&
      !reading.tests &&
      !this.#asserting.has(command.script) &&
      (isTestFile && !scratch ? !soundsPleased(output) : (isTestFile || purpose === 'test') && !output.trim())
    if (isTestFile && !scratch) purpose = 'test'
    // A commit is a check only when a hook spoke, now or at an earlier one.
    if (purpose === 'commit' && run.outcome === 'failed') this.#hasHook ||= reading.diagnostics.length > 0
    const isHookless =
      purpose === 'commit' && run.outcome === 'passed' && reading.verdict !== 'passed' && !this.#hasHook
    const ranNothing =
      run.outcome === 'passed' &&
      ((reading.verdict === 'ran-nothing' && (purpose === 'test' || isUnknown(purpose))) || isMuteTestFile)
    const alarming = scratch && purpose === 'script' && (reading.verdict === 'failed' || soundsAlarming(output))
    return {
      ...run,
      ...(failsOnFormat(run) && { reading: { ...reading, errors: [formatErrorOf(command)] } }),
      command: { ...command, purpose },
      scratch,
      alarming,
      outcome: ranNothing || isHookless ? 'none' : run.outcome,
    }
  }
}

/** Formatters have many ways to list the files that they would change, and some print nothing else. */
function failsOnFormat({ command: { purpose, runner }, outcome, reading: { errors } }: Run): boolean {
  const saysWhy = errors.some(
    ({ category, nature, message }) => category !== 'wrapper' && (nature !== 'code' || !/formatted/.test(message)),
  )
  return outcome === 'failed' && purpose === 'lint' && /\b(?:fmt|format)\b/.test(runner) && !saysWhy
}

function formatErrorOf({ runner }: Command): ErrorSignature {
  return signatureOf(runner, { category: 'format', message: 'Files are not formatted', text: '', nature: 'style' })
}
