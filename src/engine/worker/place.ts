import { existsSync, realpathSync } from 'node:fs'
import type { RepoPaths } from '../../analysis/paths.ts'
import type { Repo } from '../../git/git.ts'
import { pathsUnder } from '../../git/repo-paths.ts'
import { rootOf } from '../../git/tree.ts'
import type { Memories } from './memories.ts'

/** Where a session works. DSH may move it to another worktree of its repository; any other folder is outside. */
export class Place {
  readonly paths: RepoPaths
  /** The session's latest folder within its repository. */
  folder: string
  readonly #start: string
  readonly #memories: Memories
  #cwd: string
  /** Looked up once a turn, so that a Git which hangs is waited for once. */
  #repo: Promise<Repo> | undefined

  constructor(start: string, memories: Memories) {
    this.#start = this.#cwd = this.folder = start
    this.#memories = memories
    this.paths = pathsUnder(rootOf(start))
    this.#addRootOf(start)
  }

  /** Returns whether that is a move. */
  moveTo(cwd: string): boolean {
    if (cwd === this.#cwd) return false
    this.#cwd = cwd
    this.lookAgain()
    return true
  }

  lookAgain(): void {
    this.#repo = undefined
  }

  repo(): Promise<Repo> {
    this.#repo ??= this.#find(this.#cwd)
    return this.#repo
  }

  async #find(cwd: string): Promise<Repo> {
    const home = await this.#memories.repoOf(this.#start)
    const here = cwd === this.#start ? home : await this.#memories.repoOf(cwd).catch(() => undefined)
    const isWithin = here && (here === home || realpathSync(here.commonDir) === realpathSync(home.commonDir))
    this.folder = isWithin ? cwd : this.#start
    if (isWithin && here !== home) this.#addRootOf(cwd)
    return isWithin ? here : home
  }

  #addRootOf(cwd: string): void {
    const root = rootOf(cwd)
    this.paths.addRoot(root)
    if (existsSync(root)) this.paths.addRoot(realpathSync(root))
  }
}
