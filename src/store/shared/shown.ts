import { blobsAt, blobTexts, type Commit, recentCommits } from '../../git/committed.ts'
import { headOf, type Repo } from '../../git/git.ts'
import { SHARED_FOLDER } from './format.ts'
import { findTexts } from './search-tree.ts'

export interface ChangedFile {
  path: string
  op: 'create' | 'update' | 'delete'
}

const MOST_COMMITS = 1000
const MOST_VERSIONS = 30

/**
 * What the repository shows: the files at HEAD, and its recent commits. A question that needs reading is noted and
 * answered with a yes for now. `settle` reads for all of them at once, and then they are asked again.
 */
export class Shown {
  readonly #repo: Repo
  readonly #head: string
  readonly #blobs: Map<string, string>
  /** By path, newest first. */
  readonly #commits = new Map<string, Commit[]>()
  readonly #texts = new Map<string, boolean | undefined>()
  readonly #versions = new Map<string, string[] | undefined>()

  static async of(repo: Repo): Promise<Shown> {
    const head = await headOf(repo)
    if (!head) return new Shown(repo, '', new Map(), [])
    return new Shown(repo, head, ...(await Promise.all([blobsAt(repo, head), recentCommits(repo, head, MOST_COMMITS)])))
  }

  private constructor(repo: Repo, head: string, blobs: Map<string, string>, commits: Commit[]) {
    this.#repo = repo
    this.#head = head
    // One shared record is no ground for sharing another.
    for (const path of blobs.keys()) if (path.startsWith(`${SHARED_FOLDER}/`)) blobs.delete(path)
    this.#blobs = blobs
    for (const commit of commits) {
      for (const path of commit.blobs.keys()) {
        if (!this.#commits.get(path)?.push(commit)) this.#commits.set(path, [commit])
      }
    }
  }

  hasFile(path: string): boolean {
    return this.#blobs.has(path) || this.#commits.has(path)
  }

  /** Whether one of these stands whole in a file at HEAD or in a file's path. */
  hasText(...spellings: string[]): boolean {
    for (const text of spellings) if (!this.#texts.has(text)) this.#texts.set(text, undefined)
    return spellings.some(text => this.#texts.get(text) !== false)
  }

  /** Whether each line is in a committed version of the file. */
  hasLines(path: string, text: string): boolean {
    if (!this.hasFile(path)) return false
    if (!this.#versions.has(path)) this.#versions.set(path, undefined)
    const versions = this.#versions.get(path)
    return !versions || text.split('\n').every(line => versions.some(version => version.includes(line.trim())))
  }

  /** The first commit since a time that changed most of these files. */
  commitOf(files: ChangedFile[], since: number): Commit | undefined {
    const changed = new Map<Commit, number>()
    // A commit that only adds the files, as a first import does, is not the one that edited them.
    const edits = ({ path, op }: ChangedFile): Commit[] =>
      (this.#commits.get(path) ?? []).filter(commit => op !== 'update' || commit.blobs.get(path)?.length === 2)
    for (const commit of files.flatMap(edits)) changed.set(commit, (changed.get(commit) ?? 0) + 1)
    // A commit's time is in whole seconds.
    return [...changed]
      .flatMap(([commit, count]) => (commit.time + 1000 > since && count > files.length / 2 ? [commit] : []))
      .sort((a, b) => b.time - a.time)
      .at(-1)
  }

  /** Returns whether there were open questions. */
  async settle(mostChars: number): Promise<boolean> {
    const open = <Value>(answers: Map<string, Value>): string[] =>
      [...answers.keys()].filter(key => answers.get(key) === undefined)
    const [texts, paths] = [open(this.#texts), open(this.#versions)]
    const tree = { head: this.#head, blobs: this.#blobs, paths: [...this.#blobs.keys(), ...this.#commits.keys()] }
    const found = await findTexts(this.#repo, tree, texts, mostChars)
    for (const text of texts) this.#texts.set(text, found.has(text))
    const read = new Map<string, string>()
    const blobs = new Set(paths.flatMap(path => this.#blobsOf(path)))
    for await (const [blob, text] of blobTexts(this.#repo, [...blobs])) read.set(blob, text)
    for (const path of paths)
      this.#versions.set(
        path,
        this.#blobsOf(path).flatMap(blob => read.get(blob) ?? []),
      )
    return texts.length + paths.length > 0
  }

  #blobsOf(path: string): string[] {
    const earlier = (this.#commits.get(path) ?? []).flatMap(commit => commit.blobs.get(path) ?? [])
    return [...new Set([this.#blobs.get(path) ?? [], earlier].flat())].slice(0, MOST_VERSIONS)
  }
}
