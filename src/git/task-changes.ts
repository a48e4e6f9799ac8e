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
    return new Map(
      [...this.#files]
        .filter(([path]) => !this.#unwatched.has(path))
        .map(([path, file]) => {
          const { op = 'update', hunks = [] } = file.onlyChange ?? changeOf(file) ?? {}
          if (!file.shared) return [path, { op, hunks }]
          // Someone else wrote to the file between two of the task's steps.
          const own = file.own.map(hunk => changedLines([hunk]))
          const [added, removed] = [
            new Set(own.flatMap(lines => lines.added)),
            new Set(own.flatMap(lines => lines.removed)),
          ]
          const isOwn = (hunk: Hunk): boolean => {
            const lines = changedLines([hunk])
            return lines.added.some(line => added.has(line)) || lines.removed.some(line => removed.has(line))
          }
          return [path, { op, hunks: hunks.filter(isOwn) }]
        }),
    )
  }
}
