import { TmemError } from '../../../base/errors.ts'
import type { Repo } from '../../../git/git.ts'
import { streamGit } from './stream.ts'

/** Git's status letter and a path; a rename has the old path, then the new. */
export type Change = [status: 'A' | 'M' | 'D', path: string] | [status: 'R', from: string, to: string]

export interface Commit {
  /** When it was written, in seconds. */
  time: number
  changes: Change[]
}

export type Commits = Map<string, Commit>

/** How many of the latest commits the model learns from. */
export const WINDOW = 5000

/** Enough commits to be worth a transaction. */
const BATCH = 700

/** Each option is spelled out, since `git log` would otherwise take it from the user's settings. */
const FORMAT = [
  '-z',
  '--format=%H %at',
  '--name-status',
  '--encoding=UTF-8',
  '--no-show-signature',
  '--no-color',
  '--ignore-submodules=all',
  '-l1000',
]

/**
 * A merge repeats its branch's changes, and a commit with no parent (the root, or the edge
 * of a shallow clone) shows the whole tree as new, so both are left out.
 */
function latest(head: string, count: number): string[] {
  return ['--min-parents=1', '--max-parents=1', `--max-count=${count}`, head, '--']
}

/** The ids of the latest commits, newest first. */
export async function listLatest(repo: Repo, head: string, count: number): Promise<string[]> {
  const pieces = await Array.fromAsync(streamGit(repo, ['rev-list', ...latest(head, count)]))
  return pieces.join('').split('\n').slice(0, -1)
}

/** The latest commits by id, newest first, a batch at a time. */
export function readLatest(repo: Repo, head: string, count: number): AsyncGenerator<Commits> {
  return read(repo, latest(head, count))
}

export async function* readCommits(repo: Repo, ids: string[]): AsyncGenerator<Commits> {
  if (ids.length > 0) yield* read(repo, ['--no-walk=unsorted', '--stdin'], `${ids.join('\n')}\n`)
}

async function* read(repo: Repo, which: string[], input?: string): AsyncGenerator<Commits> {
  try {
    yield* parse(streamGit(repo, ['log', ...FORMAT, '-M', ...which], input))
  } catch (error) {
    // A partial clone lacks the old contents that similarity needs; exact renames need none.
    if (!lacksObject(error)) throw error
    yield* parse(asFarAsItGoes(streamGit(repo, ['log', ...FORMAT, '-M100%', ...which], input)))
  }
}

/** A clone without old trees shows only its latest commits. */
async function* asFarAsItGoes(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  try {
    yield* pieces
  } catch (error) {
    if (!lacksObject(error)) throw error
  }
}

function lacksObject(error: unknown): boolean {
  return error instanceof TmemError && /promisor|unable to read/.test(error.message)
}

/** The fields are "<id> <time>" for a commit, then a status and its paths for each change. */
async function* parse(pieces: AsyncIterable<string>): AsyncGenerator<Commits> {
  let open: [id: string, commit: Commit] | undefined
  let change: string[] = []
  let rest = ''
  let batch: Commits = new Map()
  for await (const piece of pieces) {
    const fields = (rest + piece).split('\0')
    rest = fields.pop() ?? ''
    for (const field of fields) {
      if (change.length > 0) {
        if (change.push(field) < (change[0] === 'R' ? 3 : 2)) continue
        open?.[1].changes.push(change as Change)
        change = []
      } else if (field.includes(' ')) {
        if (open) batch.set(...open)
        const [id = '', time] = field.split(' ')
        open = [id, { time: Number(time), changes: [] }]
      } else {
        const status = field.trimStart().charAt(0)
        change.push('ADR'.includes(status) ? status : 'M')
      }
    }
    if (batch.size < BATCH) continue
    yield batch
    batch = new Map()
  }
  if (open) yield batch.set(...open)
}
