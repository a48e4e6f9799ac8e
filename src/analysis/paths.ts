import { posix } from 'node:path'

const DRIVE = /^\/?[a-z]:(?:[\\/]|$)/i
const NEEDS_RESOLVING = /^(?!\/)|[\\:~$]|\/\.{0,2}(?:\/|$)/

/** One name for one file: absolute, with forward slashes, and a Windows drive as `/c:`. */
export function absolutePath(cwd: string, path: string): string {
  // Most paths need no resolving, and every step has several.
  const joined = path === '.' ? cwd : path.startsWith('/') ? path : `${cwd}/${path}`
  if (!NEEDS_RESOLVING.test(joined)) return joined
  const isWindows = DRIVE.test(cwd) || DRIVE.test(path)
  const spell = (text: string): string =>
    isWindows ? text.replaceAll('\\', '/').replace(/^\/?([a-z]):/i, (_, drive) => `/${drive.toLowerCase()}:`) : text
  // The home folder and variables are unknown here, so they count as outside the repository.
  return posix.resolve('/', spell(cwd), /^[~$]/.test(path) ? `/${path}` : spell(path))
}

/** Names files relative to a repository's root, which may go by several spellings. */
export class RepoPaths {
  #roots: string[] = []

  constructor(...roots: string[]) {
    for (const root of roots) this.addRoot(root)
  }

  /** For a session that moves to another worktree: a file has the same name in both. */
  addRoot(root: string): void {
    this.#roots = [...new Set([...this.#roots, absolutePath('/', root)])].sort((a, b) => b.length - a.length)
  }

  /** Relative inside the repository (empty for the root), absolute outside it. */
  of(cwd: string, path = '.'): string {
    const absolute = absolutePath(cwd, path.replace(/^file:\/\//, ''))
    const root = this.#roots.find(root => isWithin(absolute, root) || root === '/')
    return root === undefined ? absolute : absolute.slice(root.length).replace(/^\//, '')
  }

  /** Text with the root taken out of the paths in it, so that it means the same in another clone. */
  relativise(text: string): string {
    return this.#roots
      .filter(root => root !== '/' && text.includes(root))
      .reduce((result, root) => {
        const escaped = root.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
        const mention = new RegExp(`(?<![\\w./-])(?:file://)?${escaped}(?:(/)(?=[\\w.@])|/?(?![\\w.-]))`, 'g')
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
  return folder === '' || path === folder || path.startsWith(`${folder}/`)
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

export function isTestPath(path: string): boolean {
  return /(?:^|\/)(?:tests?|__tests__|specs?|e2e)(?:\/|$)|(?:^|\/)test[_.][^/]*$|[._-](?:test|spec)\.\w+$|Tests?\.\w+$/.test(
    path,
  )
}

export function isProse(path: string): boolean {
  return /\.(?:md|mdx|rst|adoc)$|(?:^|\/)docs?\/.*\.txt$/i.test(path)
}
