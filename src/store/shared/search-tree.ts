import { blobTexts } from '../../git/committed.ts'
import type { Repo } from '../../git/git.ts'

/** Which of these texts stand whole in a tree's files, or in the paths of those and of `formerPaths`. */
export async function findTexts(
  repo: Repo,
  blobs: Map<string, string>,
  formerPaths: string[],
  texts: string[],
): Promise<Set<string>> {
  const search = new Search(texts)
  if (!search.isDone) search.in([...blobs.keys(), ...formerPaths].join('\n'))
  if (search.isDone) return search.found
  // Scripts and settings lie near the top, and the search ends once all is found.
  const byDepth = [...blobs].map(([path, blob]) => ({ depth: path.split('/').length, blob }))
  const order = new Set(byDepth.sort((a, b) => a.depth - b.depth).map(({ blob }) => blob))
  for await (const [, text] of blobTexts(repo, [...order])) {
    if (!text.includes('\0')) search.in(text)
    if (search.isDone) break
  }
  return search.found
}

/** Seeks many texts in one pass. */
class Search {
  readonly found = new Set<string>()
  readonly #sought: Set<string>
  #pattern: RegExp | undefined

  constructor(texts: string[]) {
    this.#sought = new Set(texts.filter(Boolean))
  }

  get isDone(): boolean {
    return this.#sought.size === 0
  }

  in(text: string): void {
    while (!this.isDone) {
      this.#pattern ??= new RegExp(
        `(?<![A-Za-z\\d])(?:${[...this.#sought].map(literal).join('|')})(?![A-Za-z\\d])`,
        'g',
      )
      const hits = text.match(this.#pattern)
      if (!hits) return
      // One hit may have hidden another that overlaps it, so the text is searched again.
      for (const hit of hits) if (this.#sought.delete(hit)) this.found.add(hit)
      this.#pattern = undefined
    }
  }
}

function literal(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
}
