import { join } from 'node:path'
import type { Repo } from './git.ts'
import { stampOf, statsOf } from './stamps.ts'
import { inGitFolder, readInTree, statusOf, type TreeStatus } from './tree.ts'

export interface Copy {
  stamp: string
  /** Nothing where there was no such file. */
  text: string | undefined
}

/** The files that differ from HEAD at one moment. */
export interface Snapshot {
  status: TreeStatus
  copies: Map<string, Copy>
  /** Whether `status` is from an earlier look, so that it may lack files which others have written since. */
  isReused: boolean
}

/** Stands for a text that was not kept. It reads as a binary file's, so its change is told without lines. */
const NOT_KEPT = '\0'
const MOST_WATCHED = 20_000
const MOST_COPIED_CHARS = 24 * 1024 * 1024
/** About 10,000 files, from which `git status` takes long enough to be felt. */
const LARGE_INDEX_BYTES = 1024 * 1024

/** Knows one worktree's uncommitted files. In a large tree it asks Git once a step, and not before it as well. */
export class Uncommitted {
  readonly #repo: Repo
  /** The latest look of this turn, and the files that were written by name since. */
  #latest: { status: Promise<TreeStatus>; index: string; named: Set<string> } | undefined
  /** As they were last read, so that only those written since are read again. */
  #copies = new Map<string, Copy>()

  constructor(repo: Repo) {
    this.#repo = repo
  }

  /** For the start of a turn, before which the user may have edited anything. The model's first reply hides the wait. */
  async prepare(): Promise<void> {
    this.#latest = undefined
    if (this.#isLarge()) await this.snapshot([])
  }

  look(): Promise<TreeStatus> {
    const latest = { status: statusOf(this.#repo), index: this.#indexStamp(), named: new Set<string>() }
    this.#latest = latest
    latest.status.catch(() => {
      if (this.#latest === latest) this.#latest = undefined
    })
    return latest.status
  }

  noteWritten(paths: string[]): void {
    for (const path of paths) this.#latest?.named.add(path)
  }

  /** `first` are copied however many other files there are. */
  async snapshot(first: string[]): Promise<Snapshot> {
    // A commit, a pull or a stash rewrites the index.
    const reused = this.#isLarge() && this.#latest?.index === this.#indexStamp() ? this.#latest : undefined
    const status = await (reused?.status ?? this.look())
    const all = new Set([...(reused?.named ?? []), ...status.changed.keys(), ...status.untracked])
    const copies = new Map<string, Copy>()
    let chars = 0
    for (const path of new Set([...first.filter(path => all.has(path)), ...all]).values().take(MOST_WATCHED)) {
      const stamp = this.stampOf(path)
      const last = this.#copies.get(path)
      const read = (): string | undefined =>
        stamp && chars > MOST_COPIED_CHARS ? NOT_KEPT : readInTree(this.#repo, path)
      const copy = last?.stamp === stamp && last.text !== NOT_KEPT ? last : { stamp, text: read() }
      copies.set(path, copy)
      chars += copy.text?.length ?? 0
    }
    this.#copies = copies
    return { status, copies, isReused: !!reused }
  }

  stampOf(path: string): string {
    return stampOf(statsOf(join(this.#repo.root, path)))
  }

  #isLarge(): boolean {
    return (statsOf(inGitFolder(this.#repo, 'index'))?.size ?? 0) >= LARGE_INDEX_BYTES
  }

  #indexStamp(): string {
    return stampOf(statsOf(inGitFolder(this.#repo, 'index')))
  }
}
