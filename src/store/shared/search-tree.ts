import { join } from 'node:path'
import { digest } from '../../base/text.ts'
import { blobsAt, blobTexts } from '../../git/committed.ts'
import type { Repo } from '../../git/git.ts'
import { readIfThere, writeIfChanged } from '../files.ts'
import { privateFolder } from '../off.ts'

export interface CommittedTree {
  head: string
  /** By path. */
  blobs: Map<string, string>
  /** Its own, and those of the files that recent commits removed. */
  paths: string[]
}

/**
 * Which of these texts stand whole in a tree's files or paths. Proving that one does not takes reading every file, so
 * its digest is kept, and at a later commit only the new files are read for it. Past `mostChars`, the rest count as absent.
 */
export async function findTexts(
  repo: Repo,
  tree: CommittedTree,
  texts: string[],
  mostChars: number,
): Promise<Set<string>> {
  const inPaths = new Search(texts)
  if (!inPaths.isDone) inPaths.in(tree.paths.join('\n'))
  if (inPaths.isDone) return inPaths.found
  const path = join(privateFolder(repo), 'unshown')
  const [searchedAt = '', ...digests] = readIfThere(path).split('\n')
  const wasAbsent = new Set(digests)
  const groups = Map.groupBy(inPaths.sought, text => wasAbsent.has(digest(text)))
  const [earlier, fresh] = [new Search(groups.get(true) ?? []), new Search(groups.get(false) ?? [])]
  const isSameTree = searchedAt === tree.head
  const searched = new Set(earlier.isDone ? [] : (isSameTree ? tree.blobs : await blobsAt(repo, searchedAt)).values())
  // Scripts and settings lie near the top, and a search ends once all is found.
  const byDepth = [...tree.blobs].map(([path, blob]) => ({ depth: path.split('/').length, blob }))
  const blobs = [...new Set(byDepth.sort((a, b) => a.depth - b.depth).map(({ blob }) => blob))]
  const areWhole = [
    await earlier.inBlobs(
      repo,
      blobs.filter(blob => !searched.has(blob)),
      mostChars,
    ),
    await fresh.inBlobs(repo, blobs, mostChars),
  ]
  if (areWhole.every(Boolean)) {
    const absent = [...earlier.sought, ...fresh.sought].map(text => digest(text))
    writeIfChanged(path, [tree.head, ...new Set([...(isSameTree ? digests : []), ...absent])].join('\n'))
  }
  return new Set([inPaths, earlier, fresh].flatMap(search => [...search.found]))
}

/** Seeks many texts in one pass. */
class Search {
  readonly found = new Set<string>()
  readonly sought: Set<string>
  #pattern: RegExp | undefined

  constructor(texts: string[]) {
    this.sought = new Set(texts.filter(Boolean))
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
