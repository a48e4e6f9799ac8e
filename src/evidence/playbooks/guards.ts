import { bare, bareLines, changedLines } from '../../analysis/patch.ts'
import type { EditedFile } from '../../analysis/task/net-edits.ts'
import { LIMITS } from '../../base/limits.ts'
import { digest } from '../../base/text.ts'
import type { Repo } from '../../git/git.ts'
import { readInTree } from '../../git/tree.ts'
import type { Hunk } from '../../sessions/types.ts'
import type { Db } from '../../store/db.ts'
import { cachedOutline } from '../../store/outlines.ts'
import { isSmallEnough, symbolsAt } from '../../symbols/index.ts'
import type { Guard } from './record.ts'

const MOST_FILES = 40
const MOST_SYMBOLS = 8
const LONGEST_TEXT = 200
/** Headless DSH waits five seconds at its exit. On a busy machine, to lose symbols is better than to lose the task. */
const LONGEST_LIVE_PARSING_MS = 2000

/** Describes the changed files as they stand in the tree, down to the symbols that hold the changes. */
export async function guardsOf(db: Db, repo: Repo, files: EditedFile[], isLive = false): Promise<Guard[]> {
  const deadline = isLive ? performance.now() + LONGEST_LIVE_PARSING_MS : Number.POSITIVE_INFINITY
  const guards: Guard[] = []
  let parsedChars = 0
  for (const { path, hunks } of files.filter(file => file.op !== 'delete').slice(0, MOST_FILES)) {
    const text = readInTree(repo, path)
    const isParsed = text && isSmallEnough(text) && parsedChars < LIMITS.parsedTaskChars && performance.now() < deadline
    const lines = isParsed ? linesChanged(text, hunks) : []
    if (text === undefined || lines.length === 0) {
      guards.push({ path, symbols: [], text: tellingLine(hunks) })
      continue
    }
    parsedChars += text.length
    const symbols = symbolsAt(await cachedOutline(db, path, text), lines).slice(0, MOST_SYMBOLS)
    guards.push({
      path,
      content: digest(text),
      symbols: symbols.map(({ name, signature, body }) => ({ name, signature, body })),
    })
  }
  return guards
}

/** Where the hunks' new lines stand in a file, from 1. */
function linesChanged(text: string, hunks: (Hunk & { line?: number })[]): number[] {
  const lines = text.split('\n').map(bare)
  return hunks.flatMap(hunk => {
    const written = hunk.newText.split('\n').map(bare)
    const isAt = (start: number): boolean => written.every((line, i) => lines[start + i]?.includes(line))
    // A hunk that was seen on disk knows its place. One from a log is sought by its text.
    const isPlaced = hunk.line !== undefined && isAt(hunk.line - 1)
    const start = isPlaced ? (hunk.line ?? 1) - 1 : written.some(Boolean) ? lines.findIndex((_, i) => isAt(i)) : -1
    const added = new Set(changedLines([hunk]).added)
    if (start < 0) {
      const line = bare(tellingLine([hunk]) ?? '')
      return line && lines.includes(line) ? [lines.indexOf(line) + 1] : []
    }
    const own = written.flatMap((line, i) => (added.has(line) ? [start + i + 1] : []))
    return own.length > 0 ? own : [isPlaced && !hunk.newText ? Math.max(1, start) : start + 1]
  })
}

function tellingLine(hunks: Hunk[]): string | undefined {
  const { oldText = '', newText = '' } = hunks.at(-1) ?? {}
  const before = new Set(bareLines(oldText))
  const lines = newText.split('\n').flatMap(line => (line.length <= LONGEST_TEXT && line.trim()) || [])
  return lines.sort((a, b) => b.length - a.length).find(line => !before.has(bare(line)))
}
