/** Windows spells one path in many ways: with either slash, in any case, as a URL, or as Git Bash shows it. */

/** tmem writes a drive as `/c:`, and a network share as `/unc:/server/share`. */
const OWN_SPELLING = /^\/(?:[a-z]|unc):(?:\/|$)/
const ABSOLUTE = /^(?:\/?[a-z]:(?:[\\/]|$)|\\\\[^\\]|\/unc:\/)/i
const SLASH = String.raw`[\\/]{1,4}`
const NAME = String.raw`[^\s\\/:"'<>|*?,;()]{1,255}`

/** The names in a folder of the repository, given from its root. */
export type FolderLister = (folder: string) => string[]

export function isWindowsPath(path: string): boolean {
  return ABSOLUTE.test(path)
}

export function isOwnSpelling(path: string): boolean {
  return OWN_SPELLING.test(path)
}

export function inOwnSpelling(path: string): string {
  return path
    .replace(/^\\\\\?\\(UNC\\)?/, (_, isShare) => (isShare ? '\\\\' : ''))
    .replaceAll('\\', '/')
    .replace(/^\/\/(?=[^/])/, '/unc:/')
    .replace(/^(?:\/?([a-z]):|\/([a-z])(?=\/))/i, (_, drive, inBash) => `/${(drive ?? inBash).toLowerCase()}:`)
}

/** Finds a root in text, however it is spelled, and takes the path below it. */
export function mentionsOf(root: string): RegExp {
  const [, drive = '', ...folders] = root.split('/')
  const start = drive === 'unc:' ? SLASH : String.raw`(?:file:/{2,3}|\\\\\?\\|/)?${drive}|/${drive.charAt(0)}`
  const names = folders.map(name => `${SLASH}(?:${literal(name)}|${literal(encodeURI(name.toWellFormed()))})`)
  return new RegExp(String.raw`(?<![\w./\\-])(?:${start})${names.join('')}(?![\w-]|\.\w)((?:${SLASH}${NAME})*)`, 'gi')
}

export function literal(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
}

/** Gives a file one name whatever its case: the name that it has on disk, or else the first one seen. */
export class CaselessNames {
  readonly #known = new Map<string, string>()
  readonly #namesIn: FolderLister

  constructor(namesIn: FolderLister = () => []) {
    this.#namesIn = namesIn
  }

  of(path: string): string {
    return path.split('/').reduce((folder, name) => {
      const prefix = folder && `${folder}/`
      const key = (prefix + name).toLowerCase()
      const known =
        this.#known.get(key) ??
        prefix + (this.#namesIn(folder).find(real => real.toLowerCase() === name.toLowerCase()) ?? name)
      this.#known.set(key, known)
      return known
    }, '')
  }
}
