import { bare, bareLines } from '../../analysis/patch.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import type { EditedFile } from '../../analysis/task/net-edits.ts'
import type { PlacedEffect } from '../../analysis/task/timeline.ts'

const FEWEST_LINES = 15

/** The last read before the first edit, and of those rather one that shows the code which then changed. */
export function readBehind(
  { path, op, edits: [first], hunks }: EditedFile,
  { timeline }: TaskAnalysis,
): PlacedEffect | undefined {
  if (!first || op === 'create') return undefined
  const reads = timeline
    .slice(0, first.at)
    .filter(effect => effect.is === 'read')
    .filter(read => read.path === path)
  if (reads.length < 2) return reads[0]
  const oldLines = (first.by === 'tool' ? first.hunks : hunks)
    .flatMap(hunk => bareLines(hunk.oldText))
    .filter(line => line.length > 12)
    .slice(0, 20)
  const shows = (text: string): boolean => oldLines.some(line => text.includes(line))
  const showing = reads.filter(read => shows(bare(read.shown)))
  // A last glance at a few lines, to get their numbers, shows less than the read before it.
  return (
    showing.findLast(read => read.shown.split('\n', FEWEST_LINES).length >= FEWEST_LINES) ??
    showing.at(-1) ??
    reads.at(-1)
  )
}
