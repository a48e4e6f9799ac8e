import { globSync, lstatSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path'
import { isSecretFile } from '../analysis/redact/index.ts'
import type { Repo } from '../git/git.ts'
import { IgnoredPaths } from '../git/ignored.ts'
import type { QuotingEntry } from '../memories/quoting.ts'
import type { Entry } from '../store/record-type.ts'

/**
 * Tells the files whose content is never stored: those named as files of secrets, and those that Git ignores. A link
 * is judged by where it leads, and one that leads out of the repository is private. Answers hold until `close`.
 */
export class PrivateFiles {
  readonly #root: string
  readonly #ignored: IgnoredPaths
  readonly #verdicts = new Map<string, boolean>()
  #queue: Promise<unknown> = Promise.resolve()

  constructor(repo: Repo) {
    this.#root = repo.root
    this.#ignored = new IgnoredPaths(repo)
  }

  /** Paths are relative to the root, or absolute. */
  among(paths: string[]): Promise<Set<string>> {
    return this.#inTurn(async () => {
      const inside = new Map<string, string>()
      for (const path of new Set(paths.filter(path => !this.#verdicts.has(path)))) {
        const verdict = this.#judge(path)
        if (typeof verdict === 'string') inside.set(path, verdict)
        else this.#verdicts.set(path, verdict)
      }
      const ignored = new Set(await this.#ignored.among([...inside.values()]))
      for (const [path, real] of inside) this.#verdicts.set(path, ignored.has(real))
      return new Set(paths.filter(path => this.#verdicts.get(path)))
    })
  }

  /** The entries, each without its quote where that may be of a private file. */
  async leftOutOf(entries: (Entry | QuotingEntry)[]): Promise<Entry[]> {
    const pathsOf = ({ paths, words }: QuotingEntry['quotes']): string[] => [
      ...paths,
      ...words.filter(isSecretFile),
      ...words.flatMap(word => this.#filesNamed(word)),
    ]
    const quoted = entries.map(entry => ('quotes' in entry ? pathsOf(entry.quotes) : []))
    const hidden = await this.among(quoted.flat()).finally(() => this.close())
    return entries.map((entry, i) => ({
      type: entry.type,
      record: 'quotes' in entry && quoted[i]?.some(path => hidden.has(path)) ? entry.quotes.otherwise : entry.record,
    }))
  }

  close(): void {
    void this.#inTurn(() => {
      this.#ignored.close()
      this.#verdicts.clear()
    })
  }

  #inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work)
    this.#queue = result.catch(() => {})
    return result
  }

  /** Whether it is private, or else its real path in the repository, for Git to judge. */
  #judge(path: string): boolean | string {
    const named = resolve(this.#root, path)
    const real = isSecretFile(path) || path.includes('\0') ? undefined : realPathOf(named)
    if (real === undefined || isSecretFile(real)) return true
    const inside = this.#within(real)
    if (inside === undefined) return this.#within(named) !== undefined
    return inside !== '' && (inside.startsWith('.git/') || inside)
  }

  #within(path: string): string | undefined {
    const inside = relative(this.#root, path).replaceAll('\\', '/')
    return isAbsolute(inside) || /^\.\.(?:\/|$)/.test(inside) ? undefined : inside
  }

  #filesNamed(word: string): string[] {
    try {
      const paths = /^[^*]*\*[^*/]*$/.test(word) ? globSync(word, { cwd: this.#root }) : [word]
      return paths.filter(path => statSync(resolve(this.#root, path), { throwIfNoEntry: false })?.isFile())
    } catch {
      return []
    }
  }
}

/** Also of a file that is gone. Nothing where a link on the way leads nowhere. */
function realPathOf(path: string): string | undefined {
  try {
    if (lstatSync(path, { throwIfNoEntry: false })) return realpathSync.native(path)
  } catch (error) {
    if (!['ENOTDIR', 'ENAMETOOLONG'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined
  }
  const parent = dirname(path) === path ? path : realPathOf(dirname(path))
  return parent && join(parent, basename(path))
}
