import type { Change, Commit } from './log.ts'

/** A commit of more files is a sweep (formatting, a licence header, a vendored library), and says nothing of pairs. */
export const BULK = 30

interface ChangeSet {
  /** In seconds. */
  time: number
  files: number[]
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
export const HISTORY_VERSION = '2'

/** Marks a file whose path another was moved onto. */
export const NO_PATH = ''

/** The paths that a commit leaves changed. */
export function touchedBy({ changes }: Commit): string[] {
  return changes.flatMap(change => (change[0] === 'D' ? [] : [change[2] ?? change[1]]))
}

/** All that `historyOf` needs of a commit: of a sweep, only that it was one, and the paths that it took. */
export function essentials(changes: Change[]): Change[] {
  if (changes.length <= BULK) return changes
  return changes.filter(([status], at) => at <= BULK || status === 'R' || status === 'A')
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
  for (const { time, changes } of commits) {
    const bulk = changes.length > BULK
    const files: number[] = []
    for (const { 0: status, 1: path, 2: to } of changes) {
      if (status === 'D' || (bulk && status !== 'R' && !fileAt.has(path))) continue
      const file = fileOf(status, path)
      if (to !== undefined) move(file, to)
      if (!bulk && !files.includes(file)) files.push(file)
    }
    const added = changes.flatMap(([status, path]) => (status === 'A' && path.includes('/') ? [path] : []))
    const grown = bulk ? [] : [...new Set(added.map(path => grownBy(path, folders)))]
    for (const path of added) for (const folder of foldersAbove(path)) folders.add(folder)
    if (files.length > 0) sets.push({ time, files, ...(grown.length > 0 && { grown }) })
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
