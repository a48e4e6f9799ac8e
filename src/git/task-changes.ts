import { changedLines } from '../analysis/patch.ts'
import type { NetChange } from '../analysis/task/tasks.ts'
import type { Hunk } from '../sessions/types.ts'
import { changeOf, type Revision, type Sighting } from './watch.ts'

/** What one task's steps did to each file, from the text before its first write to the text after its last. */
export class TaskChanges {
  readonly #files = new Map<string, Revision & { own: Hunk[]; shared: boolean; onlyChange?: NetChange | undefined }>()
  readonly #unwatched = new Set<string>()

  get paths(): string[] {
    return [...this.#files.keys()]
  }

  add({ revisions, changes }: Sighting): void {
    for (const { path, op, hunks } of changes) {
      const { before, after } = revisions.get(path) ?? {}
      const file = this.#files.get(path) ?? { before, after: before, own: [], shared: false }
      this.#files.set(path, {
        before: file.before,
        after,
        onlyChange: this.#files.has(path) ? undefined : { op, hunks },
        own: [...file.own, ...hunks],
        shared: file.shared || file.after !== before,
      })
    }
  }

  /** Of a file that the task also wrote unwatched, as before a resume, only the log can tell the whole change. */
  addUnwatched(paths: string[]): void {
    for (const path of paths) this.#unwatched.add(path)
  }

  get net(): Map<string, NetChange> {
    const watched = [...this.#files].filter(([path]) => !this.#unwatched.has(path))
    return new Map(
      watched.map(([path, file]) => {
        const { op = 'update', hunks = [] } = file.onlyChange ?? changeOf(file) ?? {}
        return [path, { op, hunks: file.shared ? sharingLines(hunks, file.own) : hunks }]
      }),
    )
  }
}

/** For a file that someone else wrote to between two of the task's steps. */
function sharingLines(hunks: Hunk[], own: Hunk[]): Hunk[] {
  const signed = (hunk: Hunk): string[] =>
    Object.entries(changedLines([hunk])).flatMap(([side, lines]) => lines.map(line => `${side} ${line}`))
  const ownLines = new Set(own.flatMap(signed))
  return hunks.filter(hunk => signed(hunk).some(line => ownLines.has(line)))
}
