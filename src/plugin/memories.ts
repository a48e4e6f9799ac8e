import { statSync } from 'node:fs'
import { explain } from '../explain.ts'
import { Memory } from '../memory.ts'
import { findRepo } from '../repo/git.ts'
import { isChosen } from '../store/choices.ts'
import { databasePath } from '../store/open.ts'

const PATIENCE_MS = 2000
const GRACE_MS = 150

/** The open memories of one DSH process, one for each worktree that its sessions work in. */
export class Memories {
  readonly #log: (line: string) => void
  readonly #stop = new AbortController()
  readonly #byRoot = new Map<string, Promise<Memory>>()
  readonly #rebuilding = new WeakSet<Memory>()

  constructor(log: (line: string) => void) {
    this.#log = log
  }

  /** For the start of a turn. The co-change model, and a rebuild where one is due, follow in the background. */
  async at(cwd: string): Promise<Memory> {
    const repo = await findRepo(cwd, this.#stop.signal)
    const opening = (this.#byRoot.get(repo.root) ?? Promise.resolve(undefined))
      .catch(() => undefined)
      .then(open => {
        if (open && isCurrent(open)) return open
        open?.close()
        return Memory.open(repo, { patienceMs: PATIENCE_MS, graceMs: GRACE_MS, note: this.#log })
      })
    this.#byRoot.set(repo.root, opening)
    const memory = await opening
    await memory.refresh()
    this.#inBackground(memory.updateHistory())
    if (isChosen(memory.db, 'setting', 'rebuild') && !this.#rebuilding.has(memory)) {
      this.#rebuilding.add(memory)
      this.#inBackground(import('../capture.ts').then(({ rebuild }) => rebuild(memory, { fail: this.#log })))
    }
    return memory
  }

  async close(): Promise<void> {
    this.#stop.abort()
    for (const opening of this.#byRoot.values())
      await opening.then(
        memory => memory.close(),
        () => {},
      )
  }

  #inBackground(work: Promise<unknown>): void {
    work.catch(error => this.#stop.signal.aborted || this.#log(explain(error)))
  }
}

/** Another process may have set the database aside, or the user removed it. */
function isCurrent({ db, store }: Memory): boolean {
  return db.raw.isOpen && statSync(databasePath(store.folder), { throwIfNoEntry: false })?.ino === store.inode
}
