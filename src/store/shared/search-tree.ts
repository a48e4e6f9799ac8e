import { join } from 'node:path'
import { digest } from '../../base/text.ts'
import { blobsAt, blobTexts } from '../../git/committed.ts'
import type { Repo } from '../../git/git.ts'
import { readIfThere, writeIfChanged } from '../files.ts'
import { privateFolder } from '../off.ts'

export interface CommittedTree {
  /** By path. */
  blobs: Map<string, string>
  /** One a line: its own, and those of the files that recent commits removed. */
  paths: string
}

/**
 * Which of these texts stand whole in a commit's files or paths. Proving that one does not takes reading every file, so
 * the answers are kept by digest, and at a later commit only the new files are read for a text that was absent.
 * Past `mostChars`, the rest count as absent.
 */
export async function findTexts(
  repo: Repo,
  head: string,
  readTree: () => Promise<CommittedTree>,
  texts: string[],
  mostChars: number,
): Promise<Set<string>> {
  const path = join(privateFolder(repo), 'unshown')
  const [searchedAt = '', ...lines] = readIfThere(path).split('\n')
  const [answers, isSameTree] = [new Set(lines), searchedAt === head]
  const wasAbsent = (text: string): boolean => answers.has(digest(text))
  const known = isSameTree ? texts.filter(text => answers.has(`+${digest(text)}`)) : []
  const inPaths = new Search(
    new Set(texts).difference(new Set(isSameTree ? [...known, ...texts.filter(wasAbsent)] : [])),
  )
  if (inPaths.isDone) return new Set(known)
  const tree = await readTree()
  inPaths.in(tree.paths)
  const groups = Map.groupBy(inPaths.sought, wasAbsent)
  const [earlier, fresh] = [new Search(groups.get(true) ?? []), new Search(groups.get(false) ?? [])]
  const searched = new Set(earlier.isDone ? [] : (await blobsAt(repo, searchedAt)).values())
  // Scripts and settings lie near the top, and a search ends once all is found.
  const byDepth = [...tree.blobs].map(([path, blob]) => ({ depth: path.split('/').length, blob }))
  const blobs = new Set(byDepth.sort((a, b) => a.depth - b.depth).map(({ blob }) => blob))
  const areWhole = [
    await earlier.inBlobs(repo, [...blobs.difference(searched)], mostChars),
    await fresh.inBlobs(repo, [...blobs], mostChars),
  ]
  const found = [inPaths, earlier, fresh].flatMap(search => [...search.found])
  const absent = areWhole.every(Boolean) ? [...earlier.sought, ...fresh.sought] : []
  const news = [...absent.map(text => digest(text)), ...found.map(text => `+${digest(text)}`)]
  if (isSameTree || areWhole.every(Boolean)) {
    try {
      writeIfChanged(path, [head, ...(isSameTree ? lines : []), ...news].join('\n'))
    } catch {
      // The store is missing or read-only, and the search is done again.
    }
  }
  return new Set([...known, ...found])
}

/** Seeks many texts in one pass. */
class Search {
  readonly found = new Set<string>()
  readonly sought: Set<string>
  #pattern: RegExp | undefined

  constructor(texts: Iterable<string>) {
    this.sought = new Set(texts)
    this.sought.delete('')
  }

  get isDone(): boolean {
    return this.sought.size === 0
  }

  /** Returns false where it gave up. */
  async inBlobs(repo: Repo, blobs: string[], mostChars: number): Promise<boolean> {
    let chars = 0
    for await (const [, text] of blobTexts(repo, this.isDone ? [] : blobs)) {
      if (!text.includes('\0')) this.in(text)
      if (this.isDone) break
      chars += text.length
      if (chars > mostChars) return false
    }
    return true
  }

  in(text: string): void {
    while (!this.isDone) {
      this.#pattern ??= new RegExp(`(?<![A-Za-z\\d])(?:${[...this.sought].map(literal).join('|')})(?![A-Za-z\\d])`, 'g')
      const hits = text.match(this.#pattern)
      if (!hits) return
      // One hit may have hidden another that overlaps it, so the text is searched again.
      for (const hit of hits) if (this.sought.delete(hit)) this.found.add(hit)
      this.#pattern = undefined
    }
  }
}

function literal(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
}
