import { lstatSync } from 'node:fs'
import { join } from 'node:path'
import type { Observation, ObservedChange } from '../analysis/observed.ts'
import { hunksBetween } from '../analysis/patch.ts'
import { isOutside } from '../analysis/paths.ts'
import { fieldsOf, git, type Repo } from './git.ts'
import { filesAt, readInTree, statusOf, type TreeStatus } from './tree.ts'

/** A file's text before and after a step; nothing where it did not exist. */
export interface Revision {
  before: string | undefined
  after: string | undefined
}

export interface Sighting extends Observation {
  revisions: Map<string, Revision>
}

interface Copy {
  stamp: string
  text: string | undefined
}

/** The tree before a step that may write anywhere. */
interface Baseline {
  status: TreeStatus
  uncommitted: Map<string, Copy>
  /** Files that other steps wrote by name while this one ran. */
  taken: Set<string>
}

/** More files than this in one step is an install or a build, not an edit. */
const MOST_FILES = 100

/**
 * Watches one worktree across single steps, for all sessions of a process. Whatever the user or another session
 * changes between steps is thereby never the task's, and a commit on the way changes nothing.
 */
export class TreeWatch {
  readonly #repo: Repo
  /** The steps under way that may write anywhere. Held weakly, since an aborted step never ends. */
  readonly #running = new Set<WeakRef<Baseline>>()
  /** Uncommitted files as they were last read, so that only those written since are read again. */
  #copies = new Map<string, Copy>()

  constructor(repo: Repo) {
    this.#repo = repo
  }

  /**
   * Call before a step; call the result after it. `anywhere` is for a step whose targets are not known.
   * `own` are the files that its task wrote before, which are watched however many others are uncommitted.
   */
  async begin(targets: string[], anywhere: boolean, own: string[]): Promise<() => Promise<Sighting>> {
    const named = targets.filter(path => !isOutside(path) && !path.startsWith('.git/'))
    const texts = new Map(named.map(path => [path, readInTree(this.#repo, path)]))
    const baseline = anywhere ? await this.#baseline(own) : undefined
    const running = baseline && new WeakRef(baseline)
    if (running) this.#running.add(running)
    return async () => {
      if (running) this.#running.delete(running)
      for (const other of this.#running) for (const path of named) other.deref()?.taken.add(path)
      const found = baseline && (await this.#writtenSince(baseline))
      const revisions = new Map<string, Revision>()
      for (const [path, { text }] of found ?? []) if (!texts.has(path)) texts.set(path, text)
      for (const [path, before] of texts) revisions.set(path, { before, after: readInTree(this.#repo, path) })
      const changes = [...revisions].flatMap(([path, revision]): ObservedChange[] => {
        const change = changeOf(revision)
        return change ? [{ path, ...change, ...(found && { tracked: !!found.get(path)?.tracked }) }] : []
      })
      return { changes, revisions, compared: new Set(named) }
    }
  }

  async #baseline(own: string[]): Promise<Baseline> {
    const status = await statusOf(this.#repo)
    const lists = [[...status.changed.keys()], status.untracked]
    const paths = lists.flatMap(list => list.filter((path, i) => i < MOST_FILES || own.includes(path)))
    this.#copies = new Map(
      paths.map(path => {
        const stamp = this.#stampOf(path)
        const last = this.#copies.get(path)
        return [path, last?.stamp === stamp ? last : { stamp, text: readInTree(this.#repo, path) }]
      }),
    )
    return { status, uncommitted: this.#copies, taken: new Set() }
  }

  /** The files written since the baseline, each with its text then. */
  async #writtenSince({
    status,
    uncommitted,
    taken,
  }: Baseline): Promise<Map<string, { text: string | undefined; tracked: boolean }>> {
    const now = await statusOf(this.#repo)
    const committed =
      status.head && now.head && status.head !== now.head
        ? fieldsOf(await git(this.#repo, ['diff', '--name-only', '--no-renames', '-z', status.head, now.head]))
        : []
    const known = new Set([...status.changed.keys(), ...status.untracked])
    const fresh = (paths: string[]): string[] => {
      const news = [...new Set(paths).difference(known)]
      return news.length > MOST_FILES ? [] : news
    }
    const written = new Map<string, { text: string | undefined; tracked: boolean }>()
    for (const [path, { stamp, text }] of uncommitted) {
      if (stamp !== this.#stampOf(path)) written.set(path, { text, tracked: !!status.changed.get(path) })
    }
    for (const path of fresh(now.untracked)) written.set(path, { text: undefined, tracked: false })
    for (const path of fresh([...now.changed.keys(), ...committed])) {
      const text = status.head ? await filesAt(this.#repo, status.head)(path) : undefined
      written.set(path, { text, tracked: text !== undefined })
    }
    return new Map([...written].filter(([path]) => !taken.has(path) && !path.startsWith('.tmem/')))
  }

  #stampOf(path: string): string {
    try {
      const { size, ctimeNs, ino } = lstatSync(join(this.#repo.root, path), { bigint: true })
      return `${size} ${ctimeNs} ${ino}`
    } catch {
      return ''
    }
  }
}

export function changeOf({ before, after }: Revision): Pick<ObservedChange, 'op' | 'hunks'> | undefined {
  if (before === after) return undefined
  const op = before === undefined ? 'create' : after === undefined ? 'delete' : 'update'
  const isBinary = before?.includes('\0') || after?.includes('\0')
  const hunks =
    isBinary || !(before || after) ? [{ oldText: '', newText: '' }] : hunksBetween(before ?? '', after ?? '')
  return hunks.length > 0 ? { op, hunks } : undefined
}
