import { overlap, termsOf } from '../../analysis/terms.ts'
import type { Playbook } from './record.ts'

/** All that decides whether two playbooks are one trace. */
export interface Shape {
  files: string[]
  intent: string[]
  editRepairs: string[]
}

const SAME_FILES = 0.6
const SAME_REPAIR_FILES = 1 / 3
const SAME_INTENT = 0.6

export function shapeOf({ files, intent, repairs }: Playbook): Shape {
  return {
    files: files.map(file => file.path).sort(),
    intent: [...new Set(termsOf(intent))].sort(),
    // A command repair, such as the right way to run the tests, turns up in all kinds of task.
    editRepairs: repairs.flatMap(({ id, kind }) => (kind === 'edit' ? [id] : [])).sort(),
  }
}

/** Symmetric, so that the order in which tasks arrive cannot change which of them merge. */
export function areAlike(a: Shape, b: Shape): boolean {
  const files = overlap(new Set(a.files), new Set(b.files))
  if (a.editRepairs.some(id => b.editRepairs.includes(id))) return files >= SAME_REPAIR_FILES
  return files >= SAME_FILES && overlap(new Set(a.intent), new Set(b.intent)) >= SAME_INTENT
}

/** A shape that has fewer of this one's files cannot be like it. */
export function leastSharedFiles({ files, editRepairs }: Shape): number {
  // Less a rounding error.
  return Math.ceil(files.length * (editRepairs.length > 0 ? SAME_REPAIR_FILES : SAME_FILES) - 1e-9)
}
