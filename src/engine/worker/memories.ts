import { setMaxListeners } from 'node:events'
import { existsSync, statSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { findRepo, type Repo } from '../../git/git.ts'
import { isChosen } from '../../store/choices.ts'
import { explain } from '../../store/explain.ts'
import { databasePath } from '../../store/open.ts'
import { Memory } from '../memory.ts'
import { watchOf } from './live-tree.ts'
import type { Log } from './protocol.ts'

const PATIENCE_MS = 2000
const GRACE_MS = 150
const PULL_GRACE_MS = 300

/** Learns again from the logs, after a database was lost. */
export type Rebuild = (memory: Memory, listener: { fail: Log }) => Promise<void>

/** The open memories of one DSH process, one for each worktree that its sessions work in. */
export class Memories {
  readonly #log: Log
  readonly #rebuild: Rebuild
  readonly #stop = new AbortController()
  readonly #repos = new Map<string, Repo>()
  readonly #open = new Map<string, Memory>()
  readonly #queues = new Map<string, Promise<unknown>>()
  readonly #rebuilds = new Map<Memory, Promise<void>>()

  constructor(log: Log, rebuild: Rebuild) {
    this.#log = log
    this.#rebuild = rebuild
    // Each running Git listens, and there is no bound on the sessions.
    setMaxListeners(0, this.#stop.signal)
  }

  async repoOf(cwd: string): Promise<Repo> {
    const repo = await findRepo(cwd, this.#stop.signal)
    this.#repos.set(cwd, repo)
    return repo
  }

  /** As it was last found, for those who ask often. */
  async knownRepoOf(cwd: string): Promise<Repo> {
    const known = this.#repos.get(cwd)
    return known && existsSync(known.commonDir) ? known : this.repoOf(cwd)
  }

  /** Work on one worktree's memory is done in turn, so a session reads what the one before it has just learned. */
  use<Result>(repo: Repo, work: (memory: Memory) => Result | Promise<Result>): Promise<Result> {
    const start = async (): Promise<Result> => work(await this.#current(repo))
    const result = (this.#queues.get(repo.root) ?? Promise.resolve()).then(start, start)
    this.#queues.set(repo.root, result)
    return result
  }

  /** For the start of a turn. The co-change model, and a rebuild where one is due, follow in the background. */
  refreshed(repo: Repo): Promise<Memory> {
    return this.use(repo, async memory => {
      // A large pull is taken in while the turn goes on.
      const refreshing = memory.refresh()
      if ((await Promise.race([refreshing, sleep(PULL_GRACE_MS, 'late', { ref: false })])) === 'late')
        void this.#reported(refreshing)
      // A Git that fails here fails again at the first script, which reports it.
      watchOf(memory.repo)
        .prepare()
        .catch(() => {})
      void this.#reported(memory.updateHistory())
      if (isChosen(memory.db, 'setting', 'rebuild') && !this.#rebuilds.has(memory)) {
        this.#rebuilds.set(memory, this.#reported(this.#rebuild(memory, { fail: this.#log })))
      }
      return memory
    })
  }

  async rebuilt(): Promise<void> {
    await Promise.all(this.#rebuilds.values())
  }

  close(): void {
    this.#stop.abort()
    for (const memory of this.#open.values()) memory.close()
  }

  async #current(repo: Repo): Promise<Memory> {
    this.#stop.signal.throwIfAborted()
    const open = this.#open.get(repo.root)
    if (open && isCurrent(open)) return open
    open?.close()
    const memory = await Memory.open(repo, { patienceMs: PATIENCE_MS, graceMs: GRACE_MS, note: this.#log })
    this.#open.set(repo.root, memory)
    return memory
  }

  async #reported(work: Promise<unknown>): Promise<void> {
    await work.catch(error => this.#stop.signal.aborted || this.#log(explain(error)))
  }
}

/** Another process may have set the database aside, or the user removed it. */
function isCurrent({ db, store }: Memory): boolean {
  return db.raw.isOpen && statSync(databasePath(store.folder), { throwIfNoEntry: false })?.ino === store.inode
}
