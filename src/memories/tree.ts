import type { Need } from '../analysis/command/command.ts'
import { commandsIn } from '../analysis/command/plan.ts'
import type { FileSource } from '../git/tree.ts'
import { isMet, usesManager } from './task-files.ts'

/** Where a file that is gone has moved to, if it has. */
export type Renames = (path: string, content?: string) => Promise<string | undefined>

/** One state of the code, to hold memories against. Make a new one for each use, since it reads each file once. */
export class Tree {
  readonly #read: FileSource
  readonly #renames: Renames
  readonly #known = new Map<string, unknown>()

  constructor(read: FileSource, renames: Renames = async () => undefined) {
    this.#read = read
    this.#renames = renames
  }

  /** Thousands of memories may rest on one file, so what follows from it is worked out once, under a name. */
  once<Value>(name: string, work: () => Value): Value {
    if (!this.#known.has(name)) this.#known.set(name, work())
    return this.#known.get(name) as Value
  }

  textOf(path: string): Promise<string | undefined> {
    return this.once(`text ${path}`, () => this.#read(path))
  }

  async meets(needs: Need[]): Promise<boolean> {
    for (const need of needs) if (!(await isMet(need, path => this.textOf(path)))) return false
    return true
  }

  /** Whether a command line still has its folder, its scripts and tasks, and its package manager. */
  async canRun(line: string, folder: string): Promise<boolean> {
    const commands = commandsIn(line, folder)
    if (!(await this.meets([{ path: folder }, ...commands.flatMap(({ need }) => need ?? [])]))) return false
    for (const { manager, workFolder } of commands)
      if (manager && !(await usesManager(manager, workFolder, path => this.textOf(path)))) return false
    return true
  }

  /** A file under today's name. */
  async locate(path: string, content?: string): Promise<{ path: string; text: string } | undefined> {
    const own = await this.textOf(path)
    if (own !== undefined) return { path, text: own }
    const moved = await this.#renames(path, content)
    const text = moved === undefined ? undefined : await this.textOf(moved)
    return moved === undefined || text === undefined ? undefined : { path: moved, text }
  }
}
