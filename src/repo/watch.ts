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

/** More files than this in one step is an install or a build, not an edit. */
const MOST_FILES = 100

/**
 * Watches the tree across single steps. Whatever the user or another session changes between steps is thereby
 * never the task's, and a commit on the way changes nothing.
 */
export class TreeWatch {
  readonly #repo: Repo
  /** Uncommitted files as they were last read, so that only those written since are read again. */
  #uncommitted = new Map<string, { stamp: string; text: string | undefined }>()

  constructor(repo: Repo) {
    this.#repo = repo
  }

  /** Call before a step; call the result after it. `anywhere` is for a step whose targets are not known. */
  async begin(targets: string[], anywhere: boolean): Promise<() => Promise<Sighting>> {
    const named = targets.filter(path => !isOutside(path) && !path.startsWith('.git/'))
    const before = new Map(named.map(path => [path, readInTree(this.#repo, path)]))
    const status = anywhere ? await statusOf(this.#repo) : undefined
    const uncommitted = status ? this.#readUncommitted(status) : new Map()
    return async () => {
      const revisions = new Map<string, Revision>()
      const tracked = new Set<string>()
      for (const [path, text] of before) revisions.set(path, { before: text, after: readInTree(this.#repo, path) })
      if (status) {
        const now = await statusOf(this.#repo)
        const known = new Set([...status.changed.keys(), ...status.untracked])
        for (const path of await this.#suspects(status, now)) {
          if (known.has(path) && (uncommitted.get(path)?.stamp ?? this.#stampOf(path)) === this.#stampOf(path)) continue
          const isInHead = status.head && !known.has(path) && !now.untracked.includes(path)
          const text = isInHead ? await filesAt(this.#repo, status.head ?? '')(path) : uncommitted.get(path)?.text
          if (status.changed.get(path) || (isInHead && text !== undefined)) tracked.add(path)
          if (!revisions.has(path)) revisions.set(path, { before: text, after: readInTree(this.#repo, path) })
        }
      }
      const changes = [...revisions].flatMap(([path, revision]): ObservedChange[] => {
        const change = changeOf(revision)
        return change ? [{ path, ...change, ...(status && { tracked: tracked.has(path) }) }] : []
      })
      return { changes, revisions, compared: new Set(named) }
    }
  }

  /** The paths that may have changed between two looks at the tree. */
  async #suspects(then: TreeStatus, now: TreeStatus): Promise<string[]> {
    const committed =
      then.head && now.head && then.head !== now.head
        ? fieldsOf(await git(this.#repo, ['diff', '--name-only', '--no-renames', '-z', then.head, now.head]))
        : []
    const known = new Set(then.untracked)
    const made = now.untracked.filter(path => !known.has(path))
    const changed = [...new Set([...now.changed.keys(), ...committed])].filter(path => !then.changed.has(path))
    const fresh = [changed, made].flatMap(paths => (paths.length > MOST_FILES ? [] : paths))
    return [...new Set([...this.#uncommitted.keys(), ...fresh])].filter(path => !path.startsWith('.tmem/'))
  }

  #readUncommitted({ changed, untracked }: TreeStatus): Map<string, { stamp: string; text: string | undefined }> {
    const paths = [...[...changed.keys()].slice(0, MOST_FILES), ...untracked.slice(0, MOST_FILES)]
    this.#uncommitted = new Map(
      paths.map(path => {
        const stamp = this.#stampOf(path)
        const last = this.#uncommitted.get(path)
        return [path, last?.stamp === stamp ? last : { stamp, text: readInTree(this.#repo, path) }]
      }),
    )
    return this.#uncommitted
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
