import { type Copy, pathsChangedBy, type TreeMove } from '../effects.ts'
import { isWithin } from '../paths.ts'
import { isLeftOver, isSourceFile } from '../scripts.ts'
import type { CheckRun, Edit, PlacedEffect } from './timeline.ts'

/** With one of these, a package manager changes another package's manifest. */
const ELSEWHERE = / (?:-[pF]|--(?:package|workspace|filter|manifest-path|script))\b|^npm .*-w\b/

/** Follows which edits each file still holds, through overwrites, deletions, backups, stashes and restores. */
export class EditTracker {
  /** Files that the task made. */
  readonly created = new Set<string>()
  readonly #held = new Map<string, Edit[]>()
  readonly #committed = new Set<Edit>()
  readonly #stashes: Edit[][] = []
  readonly #backupOf = new Map<string, string>()
  readonly #known = new Set<string>()

  constructor(timeline: PlacedEffect[]) {
    for (const effect of timeline) {
      if (effect.is === 'read') this.#known.add(effect.path)
      else if (effect.is === 'change') this.#change(effect)
      else if (effect.is === 'copy') this.#copy(effect)
      else if (effect.is === 'tree') this.#tree(effect)
      else this.#run(effect)
    }
  }

  get editsByFile(): [string, Edit[]][] {
    return [...this.#held].filter(([path, edits]) => edits.length > 0 && !this.#backupOf.has(path))
  }

  /** Whether a commit came after an edit of the file, and so may have taken it in. */
  isCommitted(path: string): boolean {
    return this.#editsOf(path).some(edit => this.#committed.has(edit))
  }

  /** A package manager changes the manifest, which a log does not show. Where that was seen on disk, it is held already. */
  #run(run: CheckRun): void {
    const path = run.command.manifest
    if (!path || !run.changedState || ELSEWHERE.test(run.command.text) || pathsChangedBy(run.step).includes(path))
      return
    const { at, step, position, stashed } = run
    this.#change({ is: 'change', path, op: 'update', by: 'command', hunks: [], at, step, position, stashed })
  }

  #change(edit: Edit): void {
    const { path, op } = edit
    if (op === 'delete') {
      const isOwn = [...this.created].some(made => isWithin(made, path))
      const wasWork = edit.tracked ?? (this.#known.has(path) || this.#looksLikeWork(edit))
      for (const held of this.#held.keys()) if (isWithin(held, path)) this.#held.delete(held)
      if (wasWork && !isOwn) this.#held.set(path, [edit])
      return
    }
    if (op === 'create' && !this.#known.has(path)) this.created.add(path)
    this.#known.add(path)
    const keepsEarlier = op === 'update' || edit.hunks.length === 0
    this.#held.set(path, [...(keepsEarlier ? this.#editsOf(path) : []), edit])
  }

  #copy(copy: PlacedEffect<Copy>): void {
    const { from, to, move } = copy
    const edit = (path: string, op: Edit['op']): Edit => ({ ...copy, is: 'change', path, op, by: 'shell', hunks: [] })
    const carried = this.#editsOf(from).map(held => ({ ...held, path: to }))
    if (this.#backupOf.get(from) === to) this.#held.set(to, carried)
    else if (this.created.has(from)) this.#held.set(to, [...this.#editsOf(to), ...carried, edit(to, 'update')])
    else if (to.startsWith(`${from}.`) || to.startsWith('/')) {
      this.#backupOf.set(to, from)
      this.#held.set(to, carried)
      return
    } else {
      this.created.add(to)
      this.#held.set(to, [...carried, { ...edit(to, 'create'), by: move ? 'shell' : 'command' }])
    }
    if (move) this.#held.set(from, this.created.has(from) || this.#backupOf.has(from) ? [] : [edit(from, 'delete')])
  }

  #tree({ op, paths }: TreeMove): void {
    if (op === 'commit') for (const edit of [...this.#held.values()].flat()) this.#committed.add(edit)
    if (op === 'unstash') {
      for (const edit of this.#stashes.pop() ?? []) this.#held.set(edit.path, [...this.#editsOf(edit.path), edit])
    }
    if (op !== 'stash' && op !== 'restore') return
    const undone: Edit[] = []
    for (const [path, edits] of this.#held) {
      // Git leaves untracked files alone.
      if (this.created.has(path) || this.#backupOf.has(path) || !paths.some(folder => isWithin(path, folder))) continue
      undone.push(...edits.filter(edit => !this.#committed.has(edit)))
      this.#held.set(
        path,
        edits.filter(edit => this.#committed.has(edit)),
      )
    }
    if (op === 'stash') this.#stashes.push(undone)
  }

  /** For a deletion that nothing but the log tells of. A folder counts if the task read in it, or it lies among sources. */
  #looksLikeWork({ path, recursive }: Edit): boolean {
    if (isLeftOver(path)) return false
    if (!recursive || isSourceFile(path)) return path.includes('/') || isSourceFile(path)
    return /(?:^|\/)src\//.test(path) || [...this.#known].some(known => isWithin(known, path))
  }

  #editsOf(path: string): Edit[] {
    return this.#held.get(path) ?? []
  }
}
