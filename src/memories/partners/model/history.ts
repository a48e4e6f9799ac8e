import type { Change, Commit } from './log.ts'

/**
 * A commit of more files is a sweep (formatting, a licence header, a vendored library), and says nothing of pairs.
 * It still counts among a file's commits.
 */
export const BULK = 30

interface ChangeSet {
  /** In seconds. */
  time: number
  files: number[]
  isSweep?: true
  /** The folders that gained a file, each with a closing slash. */
  grown?: string[]
}

/** Commits over files that keep their number through renames. Plain data, so that it can be cached as JSON. */
export interface History {
  /** Each file's latest path. */
  paths: string[]
  /** Paths that a file has left, and that no other has taken since. */
  formerPaths: [path: string, file: number][]
  /** Oldest first. */
  sets: ChangeSet[]
}

/** Part of a cached history's name, so that one of another shape is never read. */
export const HISTORY_VERSION = '3'

/** Marks a file whose path another was moved onto. */
export const NO_PATH = ''

/** The paths that a commit leaves changed. */
export function touchedBy({ changes }: Commit): string[] {
  return changes.flatMap(change => (change[0] === 'D' ? [] : [change[2] ?? change[1]]))
}

/** Takes commits oldest first. */
export function historyOf(commits: Commit[]): History {
  const paths: string[] = []
  // An old path still leads to its file, since a branch may edit it there and be merged after the rename.
  const fileAt = new Map<string, number>()
  const create = (path: string): number => {
    fileAt.set(path, paths.length)
    return paths.push(path) - 1
  }
  const fileOf = (status: Change[0], path: string): number => {
    const file = fileAt.get(path)
    return file === undefined || (status === 'A' && paths[file] !== path) ? create(path) : file
  }
  const move = (file: number, to: string): void => {
    const replaced = fileAt.get(to)
    if (replaced !== undefined && paths[replaced] === to) paths[replaced] = NO_PATH
    paths[file] = to
    fileAt.set(to, file)
  }

  const sets: ChangeSet[] = []
  const folders = new Set<string>()
  // A file that only sweeps have changed is nobody's partner, and a vendored library would fill the cache.
  const worked = new Set(commits.flatMap(commit => (commit.changes.length > BULK ? [] : touchedBy(commit))))
  for (const { time, changes } of commits) {
    const bulk = changes.length > BULK
    const files = new Set<number>()
    for (const { 0: status, 1: path, 2: to } of changes) {
      if (status === 'D' || (bulk && status !== 'R' && !fileAt.has(path) && !worked.has(path))) continue
      const file = fileOf(status, path)
      if (to !== undefined) move(file, to)
      files.add(file)
    }
    const added = changes.flatMap(([status, path]) => (status === 'A' && path.includes('/') ? [path] : []))
    const grown = [...new Set(added.map(path => grownBy(path, folders)))]
    for (const path of added) for (const folder of foldersAbove(path)) folders.add(folder)
    if (files.size > 0)
      sets.push({ time, files: [...files], ...(bulk && { isSweep: true }), ...(grown.length > 0 && { grown }) })
  }
  const formerPaths = [...fileAt].filter(([path, file]) => paths[file] !== path && paths[file] !== NO_PATH)
  return { paths, formerPaths, sets }
}

/** A migration may be a new folder with a file in it. Then it is the folder above that grew. */
function grownBy(path: string, known: ReadonlySet<string>): string {
  const [own = '', above] = foldersAbove(path)
  return known.has(own) || !above ? own : above
}

/** The nearest two. */
function foldersAbove(path: string): string[] {
  const parts = path.split('/')
  return [1, 2].flatMap(up => (parts.length > up ? [`${parts.slice(0, -up).join('/')}/`] : []))
}
