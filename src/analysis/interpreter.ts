import type { EditStep, Step } from '../sessions/types.ts'
import type { Plan } from './command/plan.ts'
import type { AnalysedStep, Effect } from './effects.ts'
import { lookupsOfRead, lookupsOfSearch } from './lookups.ts'
import { hostWorktreeOf, type RepoPaths } from './paths.ts'
import { SessionFiles } from './session-files.ts'
import { type ShellLine, ShellSteps } from './shell-steps.ts'

/** Says what each step of one session did. */
export class Interpreter {
  readonly #paths: RepoPaths
  readonly #files: SessionFiles
  readonly #shell: ShellSteps
  #hostCwd = ''

  constructor(paths: RepoPaths) {
    this.#paths = paths
    this.#files = new SessionFiles(paths)
    this.#shell = new ShellSteps(paths, this.#files)
  }

  /** What a line that has not run yet sets out to do. */
  plan(line: ShellLine): Plan {
    this.#followHost(line.cwd)
    return this.#shell.plan(line)
  }

  interpret(step: Step): AnalysedStep {
    this.#followHost(step.cwd)
    const analysed = (label: string, effects: Effect[], inputSize = label.length): AnalysedStep => {
      const { n, callId, time, output } = step
      return { n, callId, time, label, size: inputSize + output.length, effects }
    }
    switch (step.kind) {
      case 'shell':
        return { ...analysed(step.command, []), ...this.#shell.interpret(step) }
      case 'search':
        return { ...analysed(`${step.tool} ${step.input}`, []), lookups: lookupsOfSearch(step, this.#paths) }
      case 'read': {
        const path = this.#paths.of(step.cwd, step.path)
        const effects = step.failed ? [] : [this.#files.note({ is: 'read', path, shown: step.output })]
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
      const change = this.#files.note({ is: 'change', path: to, op, by: 'tool', hunks })
      return movedFrom ? [{ is: 'copy', from: this.#paths.of(cwd, movedFrom), to, move: true }, change] : [change]
    })
  }

  /** After the host moves a session into a worktree, its files keep their names. */
  #followHost(cwd: string): void {
    const worktree = cwd === this.#hostCwd ? undefined : hostWorktreeOf(cwd)
    this.#hostCwd = cwd
    if (worktree) this.#paths.addRoot(worktree)
  }
}
