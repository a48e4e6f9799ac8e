import { bare, bareLines, changedLines } from '../patch.ts'
import { isOutside } from '../paths.ts'
import { isScratchName, isScratchScript } from '../scripts.ts'
import { EditTracker } from './edit-tracker.ts'
import type { NetChange, Task } from './tasks.ts'
import { type Edit, type PlacedEffect, runsOf } from './timeline.ts'

export interface EditedFile extends NetChange {
  path: string
  edits: Edit[]
}

export interface NetEdits {
  files: EditedFile[]
  /** In the order in which they were made. */
  edits: Edit[]
  /** Whether the task made a file that is not part of its work. */
  isScratch(path: string): boolean
}

/** Shorter lines, such as `}` or `else:`, turn up in any edit. */
const TELLING_LINE = 6

export function netEditsOf({ net, netIsWhole }: Task, timeline: PlacedEffect[]): NetEdits {
  const tracker = new EditTracker(timeline)
  const ran = new Set([
    ...runsOf(timeline).flatMap(({ command }) => command.script ?? []),
    ...timeline.flatMap(effect => (effect.is === 'change' ? (effect.helpers ?? []) : [])),
  ])
  const files = tracker.editsByFile.flatMap(([path, held]): EditedFile[] => {
    const known = net.get(path)
    const isNew = known ? known.op === 'create' : tracker.created.has(path)
    const isScratch =
      isOutside(path) ||
      path.startsWith('.git/') ||
      (isNew && !tracker.isCommitted(path) && (ran.has(path) ? isScratchScript(path) : isScratchName(path)))
    // The log does not show what a shell made of `docs/$f`.
    const isUnexpanded = !known && /[*$]/.test(path) && held.every(edit => edit.by === 'shell')
    if (isScratch || isUnexpanded || (known ? known.hunks.length === 0 : netIsWhole)) return []
    const standing = withoutReversals(held)
    const edits = known ? explaining(standing, known) : standing
    const op = edits.at(-1)?.op === 'delete' ? 'delete' : isNew ? 'create' : 'update'
    return edits.length > 0 ? [{ path, edits, op, hunks: known?.hunks ?? edits.flatMap(edit => edit.hunks) }] : []
  })
  return {
    files: files.sort((a, b) => (a.edits[0]?.at ?? 0) - (b.edits[0]?.at ?? 0)),
    edits: files.flatMap(file => file.edits).sort((a, b) => a.at - b.at),
    isScratch: path => isOutside(path) || (tracker.created.has(path) && !files.some(file => file.path === path)),
  }
}

/** Drops each edit together with the later one that undoes it. */
function withoutReversals(edits: Edit[]): Edit[] {
  const updates = edits.filter(edit => edit.op === 'update')
  if (updates.length < 2) return edits
  const spell = (put: string[], taken: string[]): string => `${put.toSorted()}\0${taken.toSorted()}`
  const undoable = new Map<string, Edit>()
  const undone = new Set<Edit>()
  for (const edit of updates) {
    const { added, removed } = changedLines(edit.hunks)
    if (added.length + removed.length === 0) continue
    const opposite = undoable.get(spell(removed, added))
    if (opposite) {
      undoable.delete(spell(removed, added))
      undone.add(opposite).add(edit)
    } else undoable.set(spell(added, removed), edit)
  }
  return edits.filter(edit => !undone.has(edit))
}

/** Works back from the file's net change, and keeps each edit that accounts for a part that no later one does. */
function explaining(edits: Edit[], net: NetChange): Edit[] {
  const lines = (side: 'oldText' | 'newText'): string[] => net.hunks.flatMap(hunk => bareLines(hunk[side]))
  const [added, removed] = [lines('newText'), lines('oldText')]
  const unexplained = new Set(changedLines(net.hunks).added.filter(line => line.length >= TELLING_LINE))
  const kept = edits.toReversed().filter(edit => {
    if (edit.by === 'tool' || edit.op === 'delete') return true
    const own = changedLines(edit.hunks)
    if (edit.exact) {
      const onlyMovesText = own.added.length + own.removed.length === 0
      return (
        onlyMovesText ||
        own.added.some(line => added.includes(line)) ||
        own.removed.some(line => removed.includes(line))
      )
    }
    const text = bare([edit.recipe, ...edit.hunks.map(hunk => hunk.newText)].join('\n').replace(/\\[nt]|\\/g, ''))
    const explained = [...unexplained].filter(line => text.includes(line.replace(/\\[nt]|\\/g, '')))
    for (const line of explained) unexplained.delete(line)
    const holds = (whole: string[], parts: string[]): boolean =>
      parts.every(part => whole.some(line => line.includes(part)))
    const substitutes = !!edit.recipe && own.added.length > 0 && holds(added, own.added) && !holds(removed, own.added)
    return explained.length > 0 || substitutes
  })
  return kept.length > 0 ? kept.reverse() : edits.slice(-1)
}
