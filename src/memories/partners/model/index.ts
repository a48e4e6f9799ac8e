import { lstatSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { DatabaseSync } from 'node:sqlite'
import { digest } from '../../../base/text.ts'
import { headOf, type Repo } from '../../../git/git.ts'
import { historyAt } from './cache.ts'
import { HISTORY_VERSION, type History, historyOf } from './history.ts'
import { type Learned, Model, type Pair, type Partner } from './model.ts'

export type { Partner }

/** Which files change together in a worktree, from its history and from learned tasks. */
export class CoChange {
  readonly #db: DatabaseSync
  readonly #repo: Repo
  #tip: string | undefined
  #load: () => History = () => historyOf([])
  #loaded: Model | undefined
  #running: Promise<void> | undefined

  constructor(db: DatabaseSync, repo: Repo) {
    this.#db = db
    this.#repo = repo
  }

  /** Brings the model to HEAD. Until it is done, answers come from the last HEAD, or from tasks alone. */
  update(): Promise<void> {
    this.#running ??= this.#follow().finally(() => {
      this.#running = undefined
    })
    return this.#running
  }

  /** Whether an update has finished. */
  get ready(): boolean {
    return this.#tip !== undefined
  }

  /** Every partner worth telling of, best first. `learned` gives the tasks that changed a file. */
  partners(file: string, learned?: Learned): Partner[] {
    return this.#model.partners(file, this.#exists, learned)
  }

  /** The strongest pairs in the commits, best first. */
  pairs(limit: number): Pair[] {
    return this.#model.pairs(limit, this.#exists)
  }

  /** Where committed renames have taken a path. */
  currentPath(path: string): string {
    return this.#model.currentPath(path)
  }

  /** The paths that committed renames have taken a file from, and its own. None for a file that no commit has. */
  namesOf(path: string): string[] {
    return this.#model.namesOf(path)
  }

  get #model(): Model {
    this.#loaded ??= new Model(this.#load())
    return this.#loaded
  }

  readonly #exists = (path: string): boolean => {
    try {
      return lstatSync(join(this.#repo.root, path)).isDirectory() === path.endsWith('/')
    } catch {
      return false
    }
  }

  async #follow(): Promise<void> {
    const head = await headOf(this.#repo)
    const tip = digest(HISTORY_VERSION, head ?? '', shallowEdge(this.#repo))
    if (tip === this.#tip) return
    this.#load = head ? await historyAt(this.#db, this.#repo, head, tip) : () => historyOf([])
    this.#loaded = undefined
    this.#tip = tip
  }
}

/** Deepening a shallow clone changes its history while HEAD stays. */
function shallowEdge({ commonDir }: Repo): string {
  const path = join(commonDir, 'shallow')
  return lstatSync(path, { throwIfNoEntry: false }) ? readFileSync(path, 'utf8') : ''
}
