import { dirname, join } from 'node:path'
import type { Observation, ObservedChange } from '../analysis/observed.ts'
import { hunksBetween } from '../analysis/patch.ts'
import { isOutside } from '../analysis/paths.ts'
import type { Claims } from './claims.ts'
import { textsAt } from './committed.ts'
import { fieldsOf, git, type Repo } from './git.ts'
import { CLOCK_LAG_MS, statsOf } from './stamps.ts'
import { readInTree, type TreeStatus } from './tree.ts'
import { type Snapshot, Uncommitted } from './uncommitted.ts'

/** A file's text before and after a step; nothing where it did not exist. */
export interface Revision {
  before: string | undefined
  after: string | undefined
}

export interface Sighting extends Observation {
  revisions: Map<string, Revision>
}

/** The tree before a step that may write anywhere. */
interface Baseline extends Snapshot {
  time: number
  /** Files that its task wrote before. */
  own: string[]
}

type Written = Map<string, { text: string | undefined; tracked: boolean }>

/** More files than this in one step is an install or a build, not an edit. */
const MOST_FILES = 100
const MOST_IGNORED = 1000
const MOST_WRITTEN = 10
/** What any program may leave behind. */
const TRACE = /(?:^|\/)(?:\.tmem|__pycache__|\.\w+_cache|\.coverage|\.DS_Store|te?mp|logs?)(?:\/|$)|\.(?:log|pyc|pid)$/

/**
 * Watches one worktree across single steps, for all sessions of a process. Whatever the user or another session
 * changes between steps is thereby never the task's, and a commit on the way changes nothing. Nor is a file that
 * another step, in any process, writes by name meanwhile.
 */
export class TreeWatch {
  readonly #repo: Repo
  readonly #claims: Claims
  readonly #uncommitted: Uncommitted

  constructor(repo: Repo, claims: Claims) {
    this.#claims = claims
    this.#repo = repo
    this.#uncommitted = new Uncommitted(repo)
  }

  /** For the start of a turn. Nothing needs to wait for it. */
  async prepare(): Promise<void> {
    this.#claims.dropOld()
    return this.#uncommitted.prepare()
  }

  /**
   * Call before a step; call the result after it. `anywhere` is for a step whose targets are not known.
   * `own` are the files that its task wrote before, which are watched however many others are uncommitted.
   */
  async begin(targets: string[], anywhere: boolean, own: string[]): Promise<() => Promise<Sighting>> {
    const named = targets.filter(path => !isOutside(path) && !path.startsWith('.git/'))
    const texts = new Map(named.map(path => [path, readInTree(this.#repo, path)]))
    // Both before and after, since the other step may begin or end in between.
    this.#claims.add(named)
    const baseline = anywhere ? { ...(await this.#uncommitted.snapshot(own)), time: Date.now(), own } : undefined
    return async () => {
      this.#uncommitted.noteWritten(named)
      const now = baseline && (await this.#uncommitted.look())
      const found = now && (await this.#writtenSince(baseline, now))
      this.#claims.add(named)
      const revisions = new Map<string, Revision>()
      for (const [path, { text }] of found ?? []) if (!texts.has(path)) texts.set(path, text)
      for (const [path, before] of texts) revisions.set(path, { before, after: readInTree(this.#repo, path) })
      const changes = [...revisions].flatMap(([path, revision]): ObservedChange[] => {
        const change = changeOf(revision)
        return change ? [{ path, ...change, ...(found && { tracked: !!found.get(path)?.tracked }) }] : []
      })
      return { changes, revisions, compared: new Set(named), ignored: now ? this.#ignoredSince(baseline, now) : [] }
    }
  }

  /** The files written since the baseline, each with its text then. */
  async #writtenSince({ status, copies, isReused, time, own }: Baseline, now: TreeStatus): Promise<Written> {
    const committed =
      status.head && now.head && status.head !== now.head
        ? fieldsOf(await git(this.#repo, ['diff', '--name-only', '--no-renames', '-z', status.head, now.head]))
        : []
    const [before, after] = [pathsIn(status), pathsIn(now).union(new Set(committed))]
    const isWritten = (path: string): boolean => {
      const copy = copies.get(path)
      if (copy) return copy.stamp !== this.#uncommitted.stampOf(path)
      return !before.has(path) && (!isReused || this.#isNewerThan(time, path))
    }
    const untracked = new Set([...status.untracked, ...now.untracked])
    const paths = [...before.union(after)].filter(path => isWritten(path) && !this.#claims.hasSince(path, time))
    const edits = [...Map.groupBy(paths, path => untracked.has(path)).values()].flatMap(group =>
      group.length > MOST_FILES ? group.filter(path => own.includes(path)) : group,
    )
    const wereClean = edits.filter(path => !copies.has(path) && now.changed.get(path) !== undefined)
    const texts = await textsAt(this.#repo, status.head, [
      ...wereClean,
      ...committed.filter(path => edits.includes(path)),
    ])
    return new Map(
      edits.map(path => {
        const copy = copies.get(path)
        const tracked = copy ? !!(status.changed.get(path) ?? now.changed.get(path)) : texts.has(path)
        return [path, { text: copy ? copy.text : texts.get(path), tracked }]
      }),
    )
  }

  /** A rewrite deep in an ignored folder does not show. */
  #ignoredSince({ time }: Baseline, { ignored }: TreeStatus): string[] {
    const watched = ignored.filter(path => !TRACE.test(path)).slice(0, MOST_IGNORED)
    return watched.filter(path => this.#isNewerThan(time, path)).slice(0, MOST_WRITTEN)
  }

  #isNewerThan(time: number, path: string): boolean {
    return changeTimeOf(join(this.#repo.root, path)) >= time - CLOCK_LAG_MS
  }
}

function pathsIn({ changed, untracked }: TreeStatus): Set<string> {
  return new Set([...changed.keys(), ...untracked])
}

/** For a file that is gone, that of the nearest folder which is not. */
function changeTimeOf(path: string): number {
  return statsOf(path)?.ctimeMs ?? (path === dirname(path) ? 0 : changeTimeOf(dirname(path)))
}

export function changeOf({ before, after }: Revision): Pick<ObservedChange, 'op' | 'hunks'> | undefined {
  if (before === after) return undefined
  const op = before === undefined ? 'create' : after === undefined ? 'delete' : 'update'
  const isBinary = before?.includes('\0') || after?.includes('\0')
  const hunks =
    isBinary || !(before || after) ? [{ oldText: '', newText: '' }] : hunksBetween(before ?? '', after ?? '')
  return hunks.length > 0 ? { op, hunks } : undefined
}
