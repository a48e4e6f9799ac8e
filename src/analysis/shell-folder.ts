import type { ShellStep } from '../sessions/types.ts'
import type { Plan } from './command/plan.ts'
import { absolutePath, isWithin } from './paths.ts'

type Call = Pick<ShellStep, 'cwd' | 'persistent'>

/** Said by a shell that otherwise stays where a `cd` left it. */
const RESET = /(?:^|\n)Shell cwd was reset to [^\n]+\s*$/
const ECHOED_FOLDER = /^> \S+@\S* \S+ (\/.+)$/m

/**
 * Where a session's shell stands. A persistent shell keeps a `cd`. A one-shot shell is taken to forget it, until
 * the log shows that this one does not.
 */
export class ShellFolder {
  readonly #isKnownFile: (absolute: string) => boolean
  /** Where the last line would have left the shell, and where the host said that it began. */
  #left: { cwd: string; from: string } | undefined
  #keepsFolder = false

  constructor(isKnownFile: (absolute: string) => boolean) {
    this.#isKnownFile = isKnownFile
  }

  startOf({ cwd, persistent }: Call): string {
    return (persistent || this.#keepsFolder) && this.#left?.from === cwd ? this.#left.cwd : cwd
  }

  /** Reads a finished step in the folder that its output bears out, and follows its `cd`. */
  follow(step: ShellStep, planAt: (cwd: string) => Plan): { plan: Plan; cwd: string } {
    let cwd = this.startOf(step)
    let plan = planAt(cwd)
    const left = this.#left?.from === step.cwd ? this.#left.cwd : undefined
    if (left && !step.persistent && left !== absolutePath('/', step.cwd)) {
      const other = cwd === left ? step.cwd : left
      if (this.#ranIn(other, cwd, plan, step)) {
        this.#keepsFolder = other === left
        cwd = other
        plan = planAt(cwd)
      }
    }
    const wasReset = RESET.test(step.output.slice(-500))
    this.#keepsFolder ||= wasReset
    const moved = step.end.status !== 'unfinished' && !/\bcd:/.test(plan.cwd === cwd ? '' : step.output)
    this.#left = wasReset ? undefined : { cwd: moved ? plan.cwd : absolutePath('/', cwd), from: step.cwd }
    return { plan, cwd }
  }

  /** Whether the output shows that the line began in `folder`, and not in the `assumed` one. */
  #ranIn(folder: string, assumed: string, { programs: [first] }: Plan, { output, end }: ShellStep): boolean {
    const [program, ...args] = first?.words ?? []
    if (program === 'pwd') return output.split('\n', 1)[0]?.trim() === folder
    // `cd web` fails where the shell is already there.
    if (program === 'cd') return /\bcd:/.test(output) && absolutePath(assumed, args[0] ?? '') === folder
    const echoed = args.every(arg => !arg.startsWith('-') && arg !== 'workspace') && ECHOED_FOLDER.exec(output)?.[1]
    if (echoed && isWithin(folder, assumed) && echoed === folder) return true
    const isOnlyThere = (path: string): boolean =>
      this.#isKnownFile(absolutePath(folder, path)) && !this.#isKnownFile(absolutePath(assumed, path))
    const worked = end.status === 'exited' && end.code === 0 && !!first?.vouched
    return worked && args.some(arg => arg.includes('/') && isOnlyThere(arg))
  }
}
