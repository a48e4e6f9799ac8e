import { setMaxListeners } from 'node:events'
import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { PLAYBOOK } from '../../evidence/playbooks/record.ts'
import { Claims } from '../../git/claims.ts'
import { findRepo, type Repo } from '../../git/git.ts'
import { statsOf } from '../../git/stamps.ts'
import { rootOf } from '../../git/tree.ts'
import { TreeWatch } from '../../git/watch.ts'
import { isChosen } from '../../store/choices.ts'
import { explain } from '../../store/explain.ts'
import { isOff, privateFolder } from '../../store/off.ts'
import { databasePath } from '../../store/open.ts'
import { idsStarting } from '../../store/records.ts'
import { Memory } from '../memory.ts'
import { writeViews } from '../views.ts'
import type { Log } from './protocol.ts'

const PATIENCE_MS = 2000
const GRACE_MS = 150
const PULL_GRACE_MS = 300
const MOST_PLAYBOOKS_AT_ONCE = 500
const VIEWS_DELAY_MS = 500

/** Learns again from the logs, after a database was lost. */
export type Rebuild = (memory: Memory, listener: { fail: Log }) => Promise<void>

/** The open memories of one DSH process, one for each worktree that its sessions work in. */
export class Memories {
  readonly #log: Log
  readonly #rebuild: Rebuild
  readonly #stop = new AbortController()
  readonly #repos = new Map<string, { worktree: string; repo: Promise<Repo> }>()
  readonly #open = new Map<string, Memory>()
  readonly #queues = new Map<string, Promise<unknown>>()
  readonly #rebuilds = new Map<Memory, Promise<void>>()
  readonly #watches = new WeakMap<Memory, TreeWatch>()

  constructor(log: Log, rebuild: Rebuild) {
    this.#log = log
    this.#rebuild = rebuild
    // Each running Git listens, and there is no bound on the sessions.
    setMaxListeners(0, this.#stop.signal)
  }

  /** Git is asked again only when the folder no longer lies in the worktree that it was found in. */
  async repoOf(cwd: string): Promise<Repo> {
    const worktree = worktreeIdOf(cwd)
    const known = this.#repos.get(cwd)
    const found = known?.worktree === worktree ? await known.repo.catch(() => undefined) : undefined
    if (found && existsSync(found.commonDir)) return found
    const repo = findRepo(cwd, this.#stop.signal)
    this.#repos.set(cwd, { worktree, repo })
    return repo
  }

  /** Opens the store of the folder that DSH starts in, if it has one. What fails here fails again in a turn. */
  async preload(): Promise<void> {
    const cwd = process.cwd()
    if (!existsSync(databasePath(privateFolder({ commonDir: join(rootOf(cwd), '.git') })))) return
    const repo = await this.repoOf(cwd)
    if (isOff(repo)) return
    const memory = await this.use(repo, memory => memory)
    await memory.refresh('besideTurns')
  }

  /** A large store's views take too long to make DSH's exit wait. The `sync` after the next commit catches up on them. */
  async writeViews(memory: Memory): Promise<void> {
    const some = idsStarting(memory.db, PLAYBOOK, '', MOST_PLAYBOOKS_AT_ONCE + 1)
    if (some.length <= MOST_PLAYBOOKS_AT_ONCE) return writeViews(memory, false)
    const later = sleep(VIEWS_DELAY_MS, undefined, { ref: false })
    void this.#reported(later.then(() => this.use(memory.repo, memory => writeViews(memory, false))))
  }

  /** Work on one worktree's memory is done in turn, so a session reads what the one before it has just learned. */
  use<Result>(repo: Repo, work: (memory: Memory) => Result | Promise<Result>): Promise<Result> {
    const start = async (): Promise<Result> => work(await this.#current(repo))
    const result = (this.#queues.get(repo.root) ?? Promise.resolve()).then(start, start)
    this.#queues.set(repo.root, result)
    return result
  }

  /** For the start of a turn. A rebuild, where one is due, follows in the background. */
  refreshed(repo: Repo): Promise<Memory> {
    return this.use(repo, async memory => {
      // A large pull is taken in while the turn goes on.
      const refreshing = memory.refresh('besideTurns')
      if ((await Promise.race([refreshing, sleep(PULL_GRACE_MS, 'late', { ref: false })])) === 'late')
        void this.#reported(refreshing)
      // A Git that fails here fails again at the first script, which reports it.
      this.watchOf(memory)
        .prepare()
        .catch(() => {})
      if (isChosen(memory.db, 'setting', 'rebuild') && !this.#rebuilds.has(memory)) {
        this.#rebuilds.set(memory, this.#reported(this.#rebuild(memory, { fail: this.#log })))
      }
      return memory
    })
  }

  /** The sessions in one worktree share one. */
  watchOf(memory: Memory): TreeWatch {
    const { repo, store } = memory
    const watch = this.#watches.get(memory) ?? new TreeWatch(repo, new Claims(join(store.folder, 'claims'), repo.root))
    this.#watches.set(memory, watch)
    return watch
  }

  async rebuilt(): Promise<void> {
    await Promise.all(this.#rebuilds.values())
  }

  /** Ends every Git, and takes no more work. */
  stop(): void {
    this.#stop.abort()
  }

  close(): void {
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

function worktreeIdOf(cwd: string): string {
  const root = rootOf(cwd)
  return `${root} ${statsOf(join(root, '.git'))?.ino}`
}

/** Another process may have set the database aside, or the user removed it. */
function isCurrent({ db, store }: Memory): boolean {
  return db.raw.isOpen && statSync(databasePath(store.folder), { throwIfNoEntry: false })?.ino === store.inode
}
