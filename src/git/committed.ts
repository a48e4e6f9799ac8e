import { LIMITS } from '../base/limits.ts'
import { fieldsOf, git, type Repo, startGit, tryGit } from './git.ts'
import { filesAt } from './tree.ts'

/** Reads what is committed, with one Git process for any number of files. */

export interface Commit {
  /** Epoch milliseconds. */
  time: number
  subject: string
  /** By path: its blobs before and after. */
  blobs: Map<string, string[]>
}

const TIMEOUT_MS = 60_000

/** The blob of each plain file in a commit, or of those among `paths`. */
export async function blobsAt(repo: Repo, commit: string, paths: string[] = []): Promise<Map<string, string>> {
  const rows = (await tryGit(repo, ['ls-tree', '-r', '-z', commit, '--', ...paths], { timeoutMs: TIMEOUT_MS })) ?? ''
  return new Map(rows.matchAll(/(?<![^\0])\d+ blob (\w+)\t([^\0]+)/g).map(([, blob = '', path = '']) => [path, blob]))
}

/** Newest first. */
export async function recentCommits(repo: Repo, head: string, most: number): Promise<Commit[]> {
  const options = ['--raw', '-z', '--root', '--no-abbrev', '--no-renames', '--no-show-signature', '--format=%ct %s']
  const log = await tryGit(repo, ['log', `--max-count=${most}`, ...options, head, '--'], { timeoutMs: TIMEOUT_MS })
  const commits: Commit[] = []
  const fields = fieldsOf(log ?? '').values()
  for (const field of fields) {
    const [first = '', ...rest] = field.trimStart().split(' ')
    if (!first.startsWith(':')) commits.push({ time: Number(first) * 1000, subject: rest.join(' '), blobs: new Map() })
    else {
      const blobs = rest.slice(1, 3).filter(blob => /[^0]/.test(blob))
      commits.at(-1)?.blobs.set(fields.next().value ?? '', blobs)
    }
  }
  return commits
}

/** The text of each blob that this clone has and that is no larger than a source file may be. */
export async function* blobTexts(repo: Repo, blobs: string[]): AsyncGenerator<[blob: string, text: string]> {
  if (blobs.length === 0) return
  const options = { input: `${blobs.join('\n')}\n`, timeoutMs: TIMEOUT_MS }
  const check = ['cat-file', '--batch-check', '--buffer']
  // In a partial clone, `cat-file` stops at the first blob that is not there.
  const present = ['rev-list', '--objects', '--no-object-names', '--missing=allow-any', '--ignore-missing', '--stdin']
  const sizes =
    (await tryGit(repo, check, options)) ??
    (await git(repo, check, { ...options, input: await git(repo, present, options) }))
  const wanted = sizes
    .split('\n')
    .map(row => row.split(' '))
    .filter(([, type, size]) => type === 'blob' && Number(size) <= LIMITS.sourceFileBytes)
    .map(([blob = '', , size]) => ({ blob, size: Number(size) }))
  const input = wanted.map(({ blob }) => `${blob}\n`).join('')
  const { child, stop } = startGit(repo, ['cat-file', '--batch=', '--buffer'], input)
  const rest = wanted.values()
  let next = rest.next().value
  let held: Buffer[] = []
  let heldBytes = 0
  try {
    for await (const chunk of child.stdout) {
      held.push(chunk)
      heldBytes += chunk.length
      // Each blob comes between two line ends.
      if (!next || heldBytes < next.size + 2) continue
      let bytes = Buffer.concat(held)
      for (; next && bytes.length >= next.size + 2; next = rest.next().value) {
        yield [next.blob, bytes.toString('utf8', 1, next.size + 1)]
        bytes = bytes.subarray(next.size + 2)
      }
      held = [bytes]
      heldBytes = bytes.length
    }
  } finally {
    stop()
  }
}

/** As `readInTree` would have read them, for the paths that the commit has. */
export async function textsAt(repo: Repo, commit: string | undefined, paths: string[]): Promise<Map<string, string>> {
  if (!commit) return new Map()
  // A batch takes three calls, one after the other.
  if (paths.length <= 3) {
    const texts = await Promise.all(paths.map(filesAt(repo, commit)))
    return new Map(paths.flatMap((path, i) => (texts[i] === undefined ? [] : [[path, texts[i]]])))
  }
  const blobs = await blobsAt(repo, commit, paths)
  const texts = new Map(await Array.fromAsync(blobTexts(repo, [...new Set(blobs.values())])))
  return new Map(blobs.entries().map(([path, blob]) => [path, texts.get(blob)?.replace(/^\uFEFF/, '') ?? '']))
}
