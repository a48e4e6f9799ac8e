import { exitedWell } from '../sessions/exits.ts'
import type { ShellStep } from '../sessions/types.ts'
import type { Plan } from './command/plan.ts'
import { absolutePath, isWithin } from './paths.ts'

/** Said by a shell that stays where a `cd` left it, unless that is outside the project. */
const RESET = /(?:^|\n)Shell cwd was reset to [^\n]+\s*$/
const ECHOED_FOLDER = /^\s{0,3}> \S+@\S* \S+ (\/.+)/
const FAILED_CD = /\bcd:/

/** A line, read in the folder where it began. */
export interface PlacedPlan {
  plan: Plan
  cwd: string
  /** Where it began instead, if this shell keeps a `cd` and the log has not yet shown that. */
  otherCwd?: string | undefined
}

/**
 * Where a session's shell stands. A persistent shell keeps a `cd`. A one-shot shell is taken to forget it, until
 * the log shows that this one does not.
 */
export class ShellFolder {
  readonly #isKnownFile: (absolute: string) => boolean
  /** Where a shell that keeps a `cd` would stand, for as long as the host starts its calls in `from`. */
  #left: { cwd: string; from: string } | undefined
  #keepsFolder: boolean | undefined
  #resets = false

  constructor(isKnownFile: (absolute: string) => boolean) {
    this.#isKnownFile = isKnownFile
  }

  startOf({ cwd, persistent }: Pick<ShellStep, 'cwd' | 'persistent'>): string {
    return (persistent || this.#keepsFolder) && this.#left?.from === cwd ? this.#left.cwd : cwd
  }

  /** Reads a finished step in the folder that its output bears out, and follows its `cd`. */
  follow(step: ShellStep, planAt: (cwd: string) => Plan): PlacedPlan {
    const home = absolutePath('/', step.cwd)
    const left = this.#left?.from === step.cwd ? this.#left.cwd : home
    const kept = planAt(left)
    if (left !== home && !step.persistent) {
      if (this.#began(left, home, kept, step)) this.#keepsFolder = true
      else if (this.#began(home, left, kept, step)) this.#keepsFolder = false
    }
    const isKept = left === home || step.persistent || this.#keepsFolder
    const plan = isKept ? kept : planAt(home)
    const otherCwd = !isKept && this.#keepsFolder === undefined ? left : undefined

    const [from, to] = isKept || otherCwd ? [left, kept.cwd] : [home, plan.cwd]
    if (RESET.test(step.output.slice(-500))) [this.#resets, this.#keepsFolder] = [true, true]
    // A one-shot shell can only hand on its folder if the line gets to its end.
    const gotThrough = step.persistent ? step.end.status !== 'unfinished' : exitedWell(step.end)
    const moved = to !== from && gotThrough && !FAILED_CD.test(step.output)
    const cwd = moved ? to : from
    this.#left = this.#resets && !isWithin(cwd, home) ? undefined : { cwd, from: step.cwd }
    return { plan, cwd: isKept ? left : home, otherCwd }
  }

  /** Whether the output shows that the line began in `folder`, and not in the `other` one. */
  #began(folder: string, other: string, { programs: [first], parts }: Plan, step: ShellStep): boolean {
    const { output } = step
    const [program, ...args] = first?.words ?? []
    if (program === 'pwd') return output.split('\n', 1)[0]?.trim() === folder
    if (program === 'cd') {
      // `cd web` fails in `web`, and works in the folder above.
      const [failing, working] = FAILED_CD.test(output) ? [folder, other] : [other, folder]
      return !/^[/~.]/.test(args[0] ?? '/') && absolutePath(working, args[0] ?? '') === failing
    }
    // These work in another folder wherever they start, and a task may do so unseen.
    const command = parts.find(part => part.is === 'command')?.command
    if (command && (command.workspace || command.workFolder !== command.folder)) return false
    if (command?.task) return ECHOED_FOLDER.exec(output)?.[1] === folder
    const worked = exitedWell(step.end) && !!first?.vouched
    return args
      .filter(arg => /^[^/~$-].*\//.test(arg))
      .some(arg => {
        const [here, there] = [folder, other].map(cwd => absolutePath(cwd, arg.replace(/\/\.\.\.$/, ''))) as [
          string,
          string,
        ]
        if (here !== there && output.includes(here) && !output.includes(there)) return true
        return worked && this.#isKnownFile(here) && !this.#isKnownFile(there)
      })
  }
}
