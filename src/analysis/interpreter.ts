import type { EditStep, ShellStep, Step } from '../session/types.ts'
import { digest } from '../text.ts'
import type { Act, Change, Deed, Run } from './acts.ts'
import { isProjectCheck, type Job } from './command/job.ts'
import { type Plan, planOf } from './command/plan.ts'
import { outcomesOf } from './outcome.ts'
import { readOutput } from './output/read.ts'
import type { OutputReading } from './output/types.ts'
import { baseName, isTestPath, type RepoPaths } from './paths.ts'
import { isScratchScript, scriptChanges, soundsAlarming, soundsPleased } from './scripts.ts'

const MOST_REMEMBERED_FILES = 500
const LONGEST_SCRIPT = 32 * 1024

/** Says what each step of one session did. It remembers the shell's folder and the scripts that were written. */
export class Interpreter {
  readonly #paths: RepoPaths
  readonly #written = new Map<string, string>()
  readonly #seen = new Set<string>()
  /** Scripts that have failed an assertion, and so do test something. */
  readonly #asserting = new Set<string>()
  #shellCwd: string | undefined

  constructor(paths: RepoPaths) {
    this.#paths = paths
  }

  plan({ command, cwd, dialect, persistent }: Pick<ShellStep, 'command' | 'cwd' | 'dialect' | 'persistent'>): Plan {
    return planOf(command, persistent ? (this.#shellCwd ?? cwd) : cwd, dialect, this.#paths)
  }

  interpret(step: Step): Deed {
    const deed = (label: string, acts: Act[], inputSize = label.length): Deed => {
      const { n, callId, time, output } = step
      return { n, callId, time, label, size: inputSize + output.length, acts }
    }
    switch (step.kind) {
      case 'shell':
        return deed(step.command, this.#shellActs(step))
      case 'read': {
        const path = this.#paths.of(step.cwd, step.path)
        return deed(`read ${path}`, step.failed ? [] : [this.#note({ is: 'read', path, shown: step.output })])
      }
      case 'edit': {
        const paths = step.changes.map(change => this.#paths.of(step.cwd, change.path))
        const size = step.changes
          .flatMap(change => change.hunks)
          .reduce((sum, hunk) => sum + hunk.oldText.length + hunk.newText.length, 0)
        return deed([step.tool, ...paths].join(' '), this.#editActs(step), size)
      }
      default:
        return deed(`${step.tool} ${step.input}`, [])
    }
  }

  #editActs({ changes, cwd }: EditStep): Act[] {
    return changes.flatMap(({ path, op, hunks, movedFrom }): Act[] => {
      const to = this.#paths.of(cwd, path)
      const change = this.#note({ is: 'change', path: to, op, by: 'tool', hunks })
      return movedFrom ? [{ is: 'copy', from: this.#paths.of(cwd, movedFrom), to, move: true }, change] : [change]
    })
  }

  #shellActs(step: ShellStep): Act[] {
    if (step.end.status === 'unfinished' && /^(?:denied|not-run)$/.test(step.end.reason)) return []
    const plan = this.plan(step)
    if (step.persistent) this.#shellCwd = plan.cwd
    const jobs = plan.parts.filter(part => part.is === 'job')
    const exitedBadly = step.end.status === 'exited' && step.end.code !== 0
    if (jobs.length === 0) {
      const acts = plan.parts.filter(part => part.is !== 'job')
      // A lone edit that failed changed nothing. In a longer line, the log does not say which part failed.
      const isVoid = exitedBadly && acts.length === 1 && !(acts[0]?.is === 'change' && acts[0].op === 'delete')
      return isVoid ? [] : acts.map(act => this.#note(act.is === 'read' ? { ...act, shown: step.output } : act))
    }
    const reading = this.#read(step)
    const outcomes = outcomesOf(jobs, plan, step, reading)
    const outputDigest = digest(step.output)
    const commitFailed = jobs.some(({ job }, i) => job.purpose === 'commit' && outcomes[i] === 'failed')
    return plan.parts.flatMap((part): Act[] => {
      if (part.is === 'tree' && part.op === 'commit' && commitFailed) return []
      if (part.is !== 'job') return [this.#note(part)]
      const outcome = outcomes[jobs.indexOf(part)] ?? 'none'
      const filtered = part.invocation.pipedTo.length > 0
      const run = this.#runOf(
        { is: 'run', job: part.job, outcome, reading, filtered, outputDigest, scratch: false },
        step,
      )
      const edits =
        outcome === 'failed' ? [] : this.#helperEdits(run.job, part.invocation.cwd, jobs.length > 1 ? '' : step.output)
      return edits.length > 0 ? edits.map(edit => this.#note(edit)) : [run]
    })
  }

  #read({ output, cwd, persistent }: ShellStep): OutputReading {
    const reading = readOutput(output)
    const from = persistent ? (this.#shellCwd ?? cwd) : cwd
    const errors = reading.errors.map(error => ({
      ...error,
      message: this.#paths.relativise(error.message),
      files: error.files.map(file => this.#paths.of(from, file)),
    }))
    return { ...reading, errors }
  }

  /** Corrects what a script's name suggested by what the session knows of it. */
  #runOf(run: Run, { output }: ShellStep): Run {
    const { job, reading } = run
    const isOwn = (path: string): boolean => this.#written.has(path) && isScratchScript(path)
    const scratch = job.inline !== undefined || [job.script ?? [], job.scope].flat().some(isOwn)
    let { purpose } = job
    if (scratch && job.script && isOwn(job.script)) purpose = 'script'
    else if (!isProjectCheck(job) && /^(?:script|other)$/.test(purpose) && reading.tests) purpose = 'test'
    const isTestFile = purpose === 'script' && isTestPath(baseName(job.script ?? ''))
    if (job.script && reading.errors[0]?.category.includes('Assert')) this.#asserting.add(job.script)
    // Python runs a file of test functions without calling any, and exits 0.
    const isMuteTestFile =
      !!job.script?.endsWith('.py') &&
      !reading.tests &&
      !this.#asserting.has(job.script) &&
      (isTestFile && !scratch ? !soundsPleased(output) : (isTestFile || purpose === 'test') && !output.trim())
    if (isTestFile && !scratch) purpose = 'test'
    // A commit is a check only when a hook spoke.
    const isHookless = purpose === 'commit' && run.outcome === 'passed' && reading.verdict !== 'passed'
    const ranNothing = run.outcome === 'passed' && (reading.verdict === 'ran-nothing' || isMuteTestFile)
    const alarming = scratch && purpose === 'script' && (reading.verdict === 'failed' || soundsAlarming(output))
    return {
      ...run,
      job: { ...job, purpose },
      scratch,
      alarming,
      outcome: ranNothing || isHookless ? 'none' : run.outcome,
    }
  }

  #helperEdits({ script, inline }: Job, cwd: string, output: string): Change[] {
    const code = inline ?? (script && this.#written.get(script))
    if (!code) return []
    const locate = (path: string): string => this.#paths.of(cwd, path)
    return scriptChanges({ code, output, locate, written: this.#written, seen: this.#seen })
      .filter(change => change.path !== script)
      .map(change => ({ ...change, helpers: [script ?? [], change.helpers ?? []].flat() }))
  }

  /** Remembers the files that a step shows, and returns the act as that knowledge corrects it. */
  #note(act: Act): Act {
    if (act.is !== 'read' && act.is !== 'change') return act
    const isKnown = this.#seen.has(act.path)
    if (!isKnown && this.#seen.size >= MOST_REMEMBERED_FILES) this.#forgetOldest()
    this.#seen.add(act.path)
    if (act.is === 'read') return act
    const text = act.hunks
      .map(hunk => hunk.newText)
      .join('\n')
      .slice(0, LONGEST_SCRIPT)
    const earlier = this.#written.get(act.path)
    // The shell does not say whether `> file` made the file. One that the session never saw counts as new.
    const op = act.op === 'overwrite' && act.by === 'shell' && !isKnown ? 'create' : act.op
    if (op === 'create' || (op === 'overwrite' && earlier !== undefined)) this.#written.set(act.path, text)
    else if (op === 'update' && earlier !== undefined)
      this.#written.set(act.path, `${earlier}\n${text}`.slice(0, LONGEST_SCRIPT))
    const inserted = [...(act.by === 'shell' ? (act.recipe?.matchAll(/[\d/$] ?r +(\S+)/g) ?? []) : [])]
      .map(([, path = '']) => path)
      .filter(path => this.#written.has(path))
    if (inserted.length === 0) return { ...act, op }
    return { ...act, op, helpers: inserted, recipe: inserted.map(path => this.#written.get(path)).join('\n') }
  }

  #forgetOldest(): void {
    const [oldest = ''] = this.#seen
    this.#seen.delete(oldest)
    this.#written.delete(oldest)
  }
}
