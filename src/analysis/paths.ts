import { posix } from 'node:path'
import { unescape as decoded } from 'node:querystring'
import {
  CaselessNames,
  type FolderLister,
  inOwnSpelling,
  isOwnSpelling,
  isWindowsPath,
  literal,
  mentionsOf,
} from './windows-paths.ts'

const NEEDS_RESOLVING = /^(?!\/)|[\\:~$]|\/\.{0,2}(?:\/|$)/

/** One name for one file: absolute, with forward slashes, and a Windows drive as `/c:`. */
export function absolutePath(cwd: string, path: string): string {
  // Most paths need no resolving, and every step has several.
  const joined = path === '.' ? cwd : path.startsWith('/') ? path : `${cwd}/${path}`
  if (!NEEDS_RESOLVING.test(joined) && !isWindowsPath(cwd)) return joined
  const spell = isWindowsPath(cwd) || isWindowsPath(path) ? inOwnSpelling : String
  // The home folder and variables are unknown here, so they count as outside the repository.
  return posix.resolve('/', spell(cwd), /^[~$]/.test(path) ? `/${path}` : spell(path))
}

/** Names files relative to a repository's root, which may go by several spellings. */
export class RepoPaths {
  #roots: string[] = []
  #names = new CaselessNames()

  constructor(...roots: string[]) {
    for (const root of roots) this.addRoot(root)
  }

  /** Where case does not count, files get the case that `namesIn` shows. */
  spelledAs(namesIn: FolderLister): this {
    this.#names = new CaselessNames(namesIn)
    return this
  }

  /** For a session that moves to another worktree: a file has the same name in both. */
  addRoot(root: string): void {
    this.#roots = [...new Set([...this.#roots, absolutePath('/', root)])].sort((a, b) => b.length - a.length)
  }

  /** Relative inside the repository (empty for the root), absolute outside it. */
  of(cwd: string, path = '.'): string {
    const absolute = absolutePath(cwd, path.startsWith('file://') ? decoded(path.slice('file://'.length)) : path)
    const root = this.#roots.find(root => isWithin(absolute, root) || root === '/')
    if (root === undefined) return absolute
    const relative = absolute.slice(root.length).replace(/^\//, '')
    return isOwnSpelling(root) ? this.#names.of(relative) : relative
  }

  /** Text with the root taken out of the paths in it, so that it means the same in another clone. */
  relativise(text: string): string {
    return this.#roots.reduce((result, root) => {
      if (isOwnSpelling(root)) return result.replace(mentionsOf(root), (_, below) => this.of(root, `.${below}`) || '.')
      if (root === '/' || !result.includes(root)) return result
      const mention = new RegExp(`(?<![\\w./-])(?:file://)?${literal(root)}(?:(/)(?=[\\w.@])|/?(?![\\w.-]))`, 'g')
      return result.replace(mention, (_, slash) => (slash ? '' : '.'))
    }, text)
  }
}

/** The worktree that an agent's host made and that `folder` lies in. It may be gone by the time its log is read. */
export function hostWorktreeOf(folder: string): string | undefined {
  return /^.*\/\.(?:\w+\/)?worktrees\/[^/]+/.exec(absolutePath('/', folder))?.[0]
}

export function isOutside(path: string): boolean {
  return path.startsWith('/')
}

export function isWithin(path: string, folder: string): boolean {
  if (folder === '' || path === folder || path.startsWith(`${folder}/`)) return true
  return isWindowsPath(folder) && `${path}/`.toLowerCase().startsWith(`${folder}/`.toLowerCase())
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

/** A tool in a package's folder prints less of a path than the repository knows, and one in CI more. */
export function isSameFile(a: string, b: string): boolean {
  return a !== '' && b !== '' && (a === b || a.endsWith(`/${b}`) || b.endsWith(`/${a}`))
}

export function isTestPath(path: string): boolean {
  return /(?:^|\/)(?:tests?|__tests__|specs?|e2e|cypress)(?:\/|$)|Tests?\/|(?:^|\/)test[_.][^/]*$|[._-](?:test|spec|cy)\.\w+$|Tests?\.\w+$/.test(
    path,
  )
}

export function isProse(path: string): boolean {
  return /\.(?:md|mdx|rst|adoc)$|(?:^|\/)docs?\/.*\.txt$/i.test(path)
}
