import { digest } from '../base/text.ts'
import type { EditStep, ShellStep, Step } from '../sessions/types.ts'
import { type Command, isProjectCheck } from './command/command.ts'
import { type Plan, planOf } from './command/plan.ts'
import { changedState } from './command/state.ts'
import type { AnalysedStep, Change, Effect, Run, ShellCall } from './effects.ts'
import { ErrorPlaces } from './error-places.ts'
import { lookupsOfRead, lookupsOfSearch, lookupsOfShell } from './lookups.ts'
import { resultsOf } from './outcome.ts'
import { locatedReading } from './output/located.ts'
import { readOutput } from './output/read.ts'
import type { OutputReading } from './output/types.ts'
import { baseName, hostWorktreeOf, isTestPath, type RepoPaths } from './paths.ts'
import { isScratchScript, scriptChanges, soundsAlarming, soundsPleased } from './scripts.ts'
import { ShellFolder } from './shell-folder.ts'

const MOST_REMEMBERED_FILES = 500
const LONGEST_SCRIPT = 32 * 1024

/** Says what each step of one session did. It remembers the shell's folder and the scripts that were written. */
export class Interpreter {
  readonly #paths: RepoPaths
  readonly #written = new Map<string, string>()
  readonly #seen = new Set<string>()
  /** Scripts that have failed an assertion, and so do test something. */
  readonly #asserting = new Set<string>()
  readonly #folder = new ShellFolder(path => this.#seen.has(this.#paths.of(path)))
  readonly #places: ErrorPlaces
  #hostCwd = ''

  constructor(paths: RepoPaths) {
    this.#paths = paths
    this.#places = new ErrorPlaces(paths, this.#seen)
  }

  plan({ command, cwd, dialect, persistent }: Pick<ShellStep, 'command' | 'cwd' | 'dialect' | 'persistent'>): Plan {
    this.#followHost(cwd)
    return planOf(command, this.#folder.startOf({ cwd, persistent }), dialect, this.#paths)
  }

  interpret(step: Step): AnalysedStep {
    this.#followHost(step.cwd)
    const analysed = (label: string, effects: Effect[], inputSize = label.length): AnalysedStep => {
      const { n, callId, time, output } = step
      return { n, callId, time, label, size: inputSize + output.length, effects }
    }
    switch (step.kind) {
      case 'shell': {
        const { plan, cwd } = this.#folder.follow(step, from => planOf(step.command, from, step.dialect, this.#paths))
        const read = once(() => readOutput(step.output))
        const shell = this.#shellCall(step, plan, cwd, read)
        const lookups = lookupsOfShell(plan.programs, step, this.#paths)
        return { ...analysed(step.command, this.#shellEffects(step, plan, read)), shell, lookups }
      }
      case 'search':
        return { ...analysed(`${step.tool} ${step.input}`, []), lookups: lookupsOfSearch(step, this.#paths) }
      case 'read': {
        const path = this.#paths.of(step.cwd, step.path)
        const effects = step.failed ? [] : [this.#note({ is: 'read', path, shown: step.output })]
        return { ...analysed(`read ${path}`, effects), lookups: lookupsOfRead(step, path) }
      }
      case 'edit': {
        const paths = step.changes.map(change => this.#paths.of(step.cwd, change.path))
        const size = step.changes
          .flatMap(change => change.hunks)
          .reduce((sum, hunk) => sum + hunk.oldText.length + hunk.newText.length, 0)
        return analysed([step.tool, ...paths].join(' '), this.#editEffects(step), size)
      }
      default:
        return analysed(`${step.tool} ${step.input}`, [])
    }
  }

  #editEffects({ changes, cwd }: EditStep): Effect[] {
    return changes.flatMap(({ path, op, hunks, movedFrom }): Effect[] => {
      const to = this.#paths.of(cwd, path)
      const change = this.#note({ is: 'change', path: to, op, by: 'tool', hunks })
      return movedFrom ? [{ is: 'copy', from: this.#paths.of(cwd, movedFrom), to, move: true }, change] : [change]
    })
  }

  #followHost(cwd: string): void {
    const worktree = cwd === this.#hostCwd ? undefined : hostWorktreeOf(cwd)
    this.#hostCwd = cwd
    if (worktree) this.#paths.addRoot(worktree)
  }

  #shellCall(step: ShellStep, { parts, programs }: Plan, cwd: string, read: () => OutputReading): ShellCall {
    const { command: text, dialect, persistent, end, output } = step
    const reading = once(() => {
      const last = parts.findLast(part => part.is === 'command')
      const from = programs.at(-1)?.cwd ?? cwd
      const place = last && this.#places.of(last.command, last.invocation.cwd, output)
      return this.#located(read(), place?.locate ?? (file => this.#paths.of(from, file)))
    })
    return {
      text,
      dialect,
      persistent,
      folder: this.#paths.of(cwd),
      programs,
      end,
      output,
      get reading() {
        return reading()
      },
    }
  }

  #shellEffects(step: ShellStep, plan: Plan, read: () => OutputReading): Effect[] {
    if (step.end.status === 'unfinished' && /^(?:denied|not-run)$/.test(step.end.reason)) return []
    const commands = plan.parts.filter(part => part.is === 'command')
    const exitedBadly = step.end.status === 'exited' && step.end.code !== 0
    if (commands.length === 0) {
      const effects = plan.parts.filter(part => part.is !== 'command')
      // A lone edit that failed changed nothing. In a longer line, the log does not say which part failed.
      const isVoid = exitedBadly && effects.length === 1 && !(effects[0]?.is === 'change' && effects[0].op === 'delete')
      return isVoid
        ? []
        : effects.map(effect => this.#note(effect.is === 'read' ? { ...effect, shown: step.output } : effect))
    }
    const results = resultsOf({ commands, programs: plan.programs, step, reading: read() })
    const resultOf = new Map(commands.map((planned, i) => [planned, results[i]]))
    const outputDigest = digest(step.output)
    const commitFailed = commands.some(
      ({ command }, i) => command.purpose === 'commit' && results[i]?.outcome === 'failed',
    )
    return plan.parts.flatMap((part): Effect[] => {
      if (part.is === 'tree' && part.op === 'commit' && commitFailed) return []
      if (part.is !== 'command') return [this.#note(part)]
      const { outcome = 'none', reading = read() } = resultOf.get(part) ?? {}
      const { command, locate } = this.#places.of(part.command, part.invocation.cwd, step.output)
      const run = this.#runOf(
        {
          is: 'run',
          command,
          outcome,
          reading: this.#located(reading, locate),
          changedState: (outcome === 'passed' || !!reading.rewroteFiles) && changedState(command, reading, step.output),
          filtered: part.invocation.pipedTo.length > 0,
          outputDigest,
          scratch: false,
        },
        step,
      )
      const edits =
        outcome === 'failed'
          ? []
          : this.#helperEdits(run.command, part.invocation.cwd, commands.length > 1 ? '' : step.output)
      return edits.length > 0 ? edits.map(edit => this.#note(edit)) : [run]
    })
  }

  #located(reading: OutputReading, locate: (file: string) => string): OutputReading {
    return locatedReading(reading, locate, text => this.#paths.relativise(text))
  }

  /** Corrects what a script's name suggested by what the session knows of it. */
  #runOf(run: Run, { output }: ShellStep): Run {
    const { command, reading } = run
    const isOwn = (path: string): boolean => this.#written.has(path) && isScratchScript(path)
    const scratch = command.inline !== undefined || [command.script ?? [], command.scope].flat().some(isOwn)
    let { purpose } = command
    if (scratch && command.script && isOwn(command.script)) purpose = 'script'
    else if (!isProjectCheck(command) && /^(?:script|other)$/.test(purpose) && reading.tests) purpose = 'test'
    const isTestFile = purpose === 'script' && isTestPath(baseName(command.script ?? ''))
    if (command.script && reading.errors[0]?.category.includes('Assert')) this.#asserting.add(command.script)
    // Python runs a file of test functions without calling any, and exits 0.
    const isMuteTestFile =
      !!command.script?.endsWith('.py') &&
      !reading.tests &&
      !this.#asserting.has(command.script) &&
      (isTestFile && !scratch ? !soundsPleased(output) : (isTestFile || purpose === 'test') && !output.trim())
    if (isTestFile && !scratch) purpose = 'test'
    // A commit is a check only when a hook spoke.
    const isHookless = purpose === 'commit' && run.outcome === 'passed' && reading.verdict !== 'passed'
    const ranNothing = run.outcome === 'passed' && (reading.verdict === 'ran-nothing' || isMuteTestFile)
    const alarming = scratch && purpose === 'script' && (reading.verdict === 'failed' || soundsAlarming(output))
    return {
      ...run,
      command: { ...command, purpose },
      scratch,
      alarming,
      outcome: ranNothing || isHookless ? 'none' : run.outcome,
    }
  }

  #helperEdits({ script, inline }: Command, cwd: string, output: string): Change[] {
    const code = inline ?? (script && this.#written.get(script))
    if (!code) return []
    const locate = (path: string): string => this.#paths.of(cwd, path)
    return scriptChanges({ code, output, locate, written: this.#written, seen: this.#seen })
      .filter(change => change.path !== script)
      .map(change => ({ ...change, helpers: [script ?? [], change.helpers ?? []].flat() }))
  }

  /** Remembers the files that a step shows, and returns the effect as that knowledge corrects it. */
  #note(effect: Effect): Effect {
    if (effect.is !== 'read' && effect.is !== 'change') return effect
    const isKnown = this.#seen.has(effect.path)
    if (!isKnown && this.#seen.size >= MOST_REMEMBERED_FILES) this.#forgetOldest()
    this.#seen.add(effect.path)
    if (effect.is === 'read') return effect
    const text = effect.hunks
      .map(hunk => hunk.newText)
      .join('\n')
      .slice(0, LONGEST_SCRIPT)
    const earlier = this.#written.get(effect.path)
    // The shell does not say whether `> file` made the file. One that the session never saw counts as new.
    const op = effect.op === 'overwrite' && effect.by === 'shell' && !isKnown ? 'create' : effect.op
    if (op === 'create' || (op === 'overwrite' && earlier !== undefined)) this.#written.set(effect.path, text)
    else if (op === 'update' && earlier !== undefined)
      this.#written.set(effect.path, `${earlier}\n${text}`.slice(0, LONGEST_SCRIPT))
    const inserted = [...(effect.by === 'shell' ? (effect.recipe?.matchAll(/[\d/$] ?r +(\S+)/g) ?? []) : [])]
      .map(([, path = '']) => path)
      .filter(path => this.#written.has(path))
    if (inserted.length === 0) return { ...effect, op }
    return { ...effect, op, helpers: inserted, recipe: inserted.map(path => this.#written.get(path)).join('\n') }
  }

  #forgetOldest(): void {
    const [oldest = ''] = this.#seen
    this.#seen.delete(oldest)
    this.#written.delete(oldest)
  }
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined
  return () => {
    value ??= make()
    return value
  }
}
