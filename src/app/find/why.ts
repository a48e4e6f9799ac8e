import { bare } from '../../analysis/patch.ts'
import { isOutside } from '../../analysis/paths.ts'
import { TmemError } from '../../base/errors.ts'
import { plural } from '../../base/text.ts'
import type { Memory } from '../../engine/memory.ts'
import { PLAYBOOK, type Playbook } from '../../evidence/playbooks/record.ts'
import { hunksIn } from '../../evidence/summaries/held-lines.ts'
import { SUMMARY, type Summary } from '../../evidence/summaries/record.ts'
import { existsInTree, isFolderInTree, readInTree } from '../../git/tree.ts'
import { pathsIn, tasksThatChanged } from '../../store/anchors.ts'
import { cachedOutline } from '../../store/outlines.ts'
import { recordOf } from '../../store/records.ts'
import { symbolsAt } from '../../symbols/index.ts'
import { namesOf } from './file-names.ts'

type Changer = Summary | Playbook

export interface Place {
  file: string
  line?: number
  /** Where it is a range of lines. */
  lastLine?: number
}

/** Shorter lines, such as `}` or `else:`, turn up in any edit. */
const TELLING_LINE = 5
/** A line is sought this far back among a file's tasks. */
const MOST_TASKS = 500

/** `src/a.ts:12` or `src/a.ts:12-20`, also with a column or as `src/a.ts#L12`. */
export function placeOf(text: string): Place {
  const [, file = text, line, last = line] = /^(.+?)(?::|#L)(-?\d+)(?:-L?(\d+)|:\d+)?:?$/.exec(text) ?? []
  return line === undefined ? { file } : { file, line: Number(line), lastLine: Number(last) }
}

/** The ids of the tasks that changed a folder, a file or some of its lines, newest first, under whatever name the file had. */
export async function tasksBehind(memory: Memory, { file, line, lastLine = line }: Place): Promise<string[]> {
  const { db, repo } = memory
  if (isOutside(file)) throw new TmemError(`${file} is outside the repository ${repo.root}`)
  // A folder may be gone by now.
  const inside = line === undefined ? pathsIn(db, file) : []
  if (inside.length > 0 && (isFolderInTree(repo, file) || !existsInTree(repo, file)))
    return tasksThatChanged(db, inside)
  const names = await namesOf(memory, file)
  const ids = tasksThatChanged(db, names)
  if (line === undefined || lastLine === undefined) return ids
  const [path = file] = names.filter(name => existsInTree(repo, name))
  const text = readInTree(repo, path)
  if (!text)
    throw new TmemError(
      `${file} ${text === undefined ? 'does not exist' : 'has no lines to read'}`,
      'Leave the line out',
    )
  const lines = text.replace(/\n$/, '').split('\n').map(bare)
  const missing = [line, lastLine].find(number => lines[number - 1] === undefined)
  if (missing !== undefined)
    throw new TmemError(`There is no line ${missing} in ${path}, which has ${plural(lines.length, 'line')}`)

  const tasks = ids.slice(0, MOST_TASKS).flatMap(id => recordOf(db, SUMMARY, id) ?? recordOf(db, PLAYBOOK, id) ?? [])
  const numbers = Array.from({ length: Math.abs(lastLine - line) + 1 }, (_, i) => Math.min(line, lastLine) + i)
  const isTelling = (own: string): boolean =>
    own.length >= TELLING_LINE && lines.indexOf(own) === lines.lastIndexOf(own)
  const writers = writersOf(numbers.map(number => lines[number - 1] ?? '').filter(isTelling), tasks, names)
  // A diff may have been cut, or reformatted since. Then the symbol that holds the line must do.
  const unsure = writers.length > 0 ? tasks.filter(task => hunksOf(task, names).length === 0) : tasks
  const holders = unsure.length > 0 ? symbolsAt(await cachedOutline(db, path, text), numbers) : []
  const changedSymbol = ({ files }: Changer): boolean =>
    files.some(({ path, symbols }) => names.includes(path) && holders.some(({ name }) => symbols.includes(name)))
  const chosen = new Set([...writers, ...unsure.filter(changedSymbol)])
  return tasks.filter(task => chosen.has(task)).map(({ id }) => id)
}

/** The task that wrote a line, then the one that wrote what that replaced, and so on back. */
function writersOf(lines: string[], newestFirst: Changer[], names: string[]): Changer[] {
  if (lines.length === 0) return []
  const sought = new Set(lines)
  // An edit in a log may name only a part of its line.
  const isSought = (added: string): boolean =>
    added.length >= TELLING_LINE && sought.values().some(one => one.includes(added))
  return newestFirst.filter(task => {
    const own = hunksOf(task, names).filter(({ added }) => added.some(isSought))
    for (const { added, removed } of own) {
      const before = added.length === removed.length ? removed.filter((_, i) => isSought(added[i] ?? '')) : removed
      for (const old of before) sought.add(old)
    }
    return own.length > 0
  })
}

function hunksOf(task: Changer, names: string[]): ReturnType<typeof hunksIn> {
  return 'diff' in task ? names.flatMap(name => hunksIn(task.diff, name)) : []
}
