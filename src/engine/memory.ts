import { setTimeout as sleep } from 'node:timers/promises'
import { digest } from '../base/text.ts'
import type { Repo } from '../git/git.ts'
import { readInTree, statusOf, type TreeStatus } from '../git/tree.ts'
import { RECORD_TYPES } from '../memories/index.ts'
import type { Sources } from '../memories/kind.ts'
import type { CoChange } from '../memories/partners/model/index.ts'
import { type Renames, Tree } from '../memories/tree.ts'
import { type Db, isCorruption } from '../store/db.ts'
import { explain } from '../store/explain.ts'
import { noteRoot } from '../store/former-roots.ts'
import { isOff, privateFolder } from '../store/off.ts'
import { openStore, type Store } from '../store/open.ts'
import { type Pace, readShared } from '../store/shared/read.ts'
import type { StandIn } from '../store/stand-in.ts'
import { storeLeftDrafts } from './drafts.ts'
import { PrivateFiles } from './private-files.ts'

export interface MemoryOptions {
  /** How long to wait for another process that is writing. */
  patienceMs: number
  /** How long to wait for the co-change model before going on without it. With none, it is awaited. */
  graceMs?: number
  /** Hears what the user should know: a store set aside, a shared record passed over. */
  note(text: string): void
  standIn?: StandIn | undefined
}

const MOST_UNTRACKED = 200

/** One worktree's memory: the private store, the shared records that it has checked out, and its Git history. */
export class Memory implements Sources {
  readonly repo: Repo
  readonly store: Store
  readonly db: Db
  readonly privateFiles: PrivateFiles
  readonly #options: MemoryOptions
  #cochange: Promise<CoChange> | undefined
  #updated: Promise<CoChange> | undefined
  #graceEnds: Promise<undefined> | undefined

  static async open(repo: Repo, options: MemoryOptions): Promise<Memory> {
    const { patienceMs, note, standIn } = options
    const folder = standIn?.folder ?? privateFolder(repo)
    const store = await openStore(folder, RECORD_TYPES, patienceMs, note, standIn?.refusal)
    if (!standIn && !isOff(repo)) noteRoot(repo)
    return new Memory(repo, store, options)
  }

  private constructor(repo: Repo, store: Store, options: MemoryOptions) {
    this.repo = repo
    this.store = store
    this.db = store.db
    this.privateFiles = new PrivateFiles(repo)
    this.#options = options
  }

  /** Stores the work of sessions that were killed. Where it cannot, that waits for a later try. */
  async recover(): Promise<void> {
    if (this.store.refusal || isOff(this.repo)) return
    await storeLeftDrafts(this.store, this.repo).catch(error => {
      if (isCorruption(error)) throw error
      this.#options.note(explain(error))
    })
  }

  /** Takes in what a kill has left, or a pull or a checkout has brought. */
  async refresh(pace?: Pace): Promise<void> {
    await this.recover()
    for (const problem of await readShared(this.db, this.repo, false, pace)) this.#options.note(problem)
  }

  /** The co-change model at HEAD. */
  updateHistory(): Promise<CoChange> {
    this.#cochange ??= import('../memories/partners/model/index.ts').then(
      ({ CoChange }) => new CoChange(this.db.raw, this.repo),
    )
    this.#updated = this.#cochange.then(model => this.db.patiently(() => model.update()).then(() => model))
    this.#graceEnds = undefined
    return this.#updated
  }

  async partners(): Promise<CoChange | undefined> {
    const updated = this.#updated ?? this.updateHistory()
    if (this.#options.graceMs === undefined) return updated
    this.#graceEnds ??= sleep(this.#options.graceMs, undefined, { ref: false })
    const model = await Promise.race([updated.catch(() => undefined), this.#graceEnds]).then(() => this.#cochange)
    return model?.ready ? model : undefined
  }

  /** `beforeReading` hears of each file that an answer rests on. */
  tree(beforeReading?: (path: string) => unknown): Tree {
    let status: Promise<TreeStatus> | undefined
    const renames: Renames = async (path, content) => {
      const committed = (await this.partners())?.currentPath(path) ?? path
      if (committed !== path && readInTree(this.repo, committed) !== undefined) return committed
      status ??= statusOf(this.repo)
      const { renamed, untracked } = await status
      const isSame = (other: string): boolean => digest(readInTree(this.repo, other) ?? '') === content
      return (
        renamed.get(committed) ?? (content && untracked.length <= MOST_UNTRACKED ? untracked.find(isSame) : undefined)
      )
    }
    return new Tree(async path => {
      beforeReading?.(path)
      return readInTree(this.repo, path)
    }, renames)
  }

  close(): void {
    this.privateFiles.close()
    this.db.close()
  }
}
