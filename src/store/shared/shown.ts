import { blobsAt, blobTexts, type Commit, recentCommits } from '../../git/committed.ts'
import { headOf, type Repo } from '../../git/git.ts'
import { SHARED_FOLDER } from './format.ts'
import { leavingLiterals, literalsOf, wordsOf } from './literals.ts'
import { type CommittedTree, findTexts } from './search-tree.ts'

export interface ChangedFile {
  path: string
  op: 'create' | 'update' | 'delete'
}

interface Tree extends CommittedTree {
  /** By path, newest first. */
  commits: Map<string, Commit[]>
}

const MOST_VERSIONS = 30

/**
 * What the repository shows: the files at HEAD, and its recent commits. A question that needs reading is noted and
 * answered with a yes for now. `settle` reads for all of them at once, and then they are asked again.
 */
export class Shown {
  readonly #repo: Repo
  readonly #mostCommits: number
  #head: string | undefined
  #tree: Tree | undefined
  #wantsTree = false
  #leaving: Set<string> | undefined
  readonly #texts = new Map<string, boolean | undefined>()
  /** By path: the text of each blob. */
  readonly #versions = new Map<string, [blob: string, text: string][] | undefined>()

  /** With the tree already read, at `commit` or else at HEAD. */
  static async of(repo: Repo, commit?: string): Promise<Shown> {
    const shown = new Shown(repo, 1000)
    shown.#head = commit
    if (commit) shown.#leaving = new Set()
    await shown.#readTree()
    return shown
  }

  constructor(repo: Repo, mostCommits: number) {
    this.#repo = repo
    this.#mostCommits = mostCommits
  }

  hasFile(path: string): boolean {
    this.#wantsTree = true
    return !this.#tree || this.#tree.blobs.has(path) || this.#tree.commits.has(path)
  }

  /** Whether one of these stands whole in a file at HEAD or in a file's path. */
  hasText(...spellings: string[]): boolean {
    for (const text of spellings) if (!this.#texts.has(text)) this.#texts.set(text, undefined)
    return spellings.some(text => this.#texts.get(text) !== false)
  }

  /** Whether each line is in a committed version of the file, and holds no literal that has since been taken out. */
  hasLines(path: string, text: string, literalsMayBeGone = false): boolean {
    if (!this.hasFile(path)) return false
    if (!this.#versions.has(path)) this.#versions.set(path, undefined)
    const versions = this.#versions.get(path)
    const isShown = (part: string, [blob, version]: [string, string]): boolean => {
      const at = version.indexOf(part)
      if (at < 0 || part === '' || literalsMayBeGone) return at >= 0
      const end = version.indexOf('\n', at)
      return literalsOf(path, version.slice(version.lastIndexOf('\n', at) + 1, end < 0 ? undefined : end))
        .filter(word => part.includes(word) || word.includes(part))
        .every(word => (blob === this.#tree?.blobs.get(path) ? !this.#leaving?.has(word) : this.hasText(word)))
    }
    return !versions || text.split('\n').every(line => versions.some(version => isShown(line.trim(), version)))
  }

  /** The first commit since a time that changed most of these files. */
  commitOf(files: ChangedFile[], since: number): Commit | undefined {
    this.#wantsTree = true
    const changed = new Map<Commit, number>()
    // A commit that only adds the files, as a first import does, is not the one that edited them.
    const edits = ({ path, op }: ChangedFile): Commit[] =>
      (this.#tree?.commits.get(path) ?? []).filter(commit => op !== 'update' || commit.blobs.get(path)?.length === 2)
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
    const [texts, paths, lacksTree] = [open(this.#texts), open(this.#versions), this.#wantsTree && !this.#tree]
    if (texts.length + paths.length === 0 && !lacksTree) return false
    const head = await this.#readHead()
    if (lacksTree) await this.#readTree()
    this.#leaving ??= await leavingLiterals(this.#repo, head)
    const found = await findTexts(this.#repo, head, () => this.#readTree(), texts, mostChars)
    for (const text of texts) {
      const isLeaving = found.has(text) && wordsOf(text).some(word => this.#leaving?.has(word))
      this.#texts.set(text, isLeaving ? (await this.#readTree()).paths.includes(text) : found.has(text))
    }
    const blobs = new Set(paths.flatMap(path => this.#blobsOf(path)))
    const read = new Map(await Array.fromAsync(blobTexts(this.#repo, [...blobs])))
    for (const path of paths) {
      const there = this.#blobsOf(path).filter(blob => read.has(blob))
      this.#versions.set(
        path,
        there.map(blob => [blob, read.get(blob) ?? '']),
      )
    }
    return true
  }

  /** Empty before the first commit. */
  async #readHead(): Promise<string> {
    this.#head ??= (await headOf(this.#repo)) ?? ''
    return this.#head
  }

  async #readTree(): Promise<Tree> {
    if (this.#tree) return this.#tree
    const [repo, head] = [this.#repo, await this.#readHead()]
    const [blobs, recent] = await Promise.all([blobsAt(repo, head), recentCommits(repo, head, this.#mostCommits)])
    const commits = new Map<string, Commit[]>()
    for (const commit of recent) {
      for (const path of commit.blobs.keys()) if (!commits.get(path)?.push(commit)) commits.set(path, [commit])
    }
    // One shared record is no ground for sharing another.
    for (const path of blobs.keys()) if (path.startsWith(`${SHARED_FOLDER}/`)) blobs.delete(path)
    this.#tree = { blobs, commits, paths: [...blobs.keys(), ...commits.keys()].join('\n') }
    return this.#tree
  }

  #blobsOf(path: string): string[] {
    const earlier = (this.#tree?.commits.get(path) ?? []).flatMap(commit => commit.blobs.get(path) ?? [])
    return [...new Set([this.#tree?.blobs.get(path) ?? [], earlier].flat())].slice(0, MOST_VERSIONS)
  }
}
