import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { findRepo, git, type Repo } from '../../src/git/git.ts'
import { CoChange } from '../../src/memories/partners/model/index.ts'
import { median } from '../data.ts'
import { type Row, timed } from './row.ts'

const COMMITS = 5000
const FILES = 1200
const RUNS = 7

/** Indexing a history into an empty database on disk, against reading the same history from `git log`. */
export async function cochangeIndex(): Promise<Row> {
  const folder = mkdtempSync(join(tmpdir(), 'tmem-bench-'))
  try {
    execFileSync('git', ['init', '-q', '-b', 'main', folder])
    execFileSync('git', ['fast-import', '--quiet'], { cwd: folder, input: importStream() })
    const repo = await findRepo(folder)
    const ours: number[] = []
    const theirs: number[] = []
    for (let run = 0; run < RUNS; run++) {
      theirs.push(await timed(() => git(repo, ['log', '--name-status'], { timeoutMs: 60_000 })))
      ours.push(await timeIndexing(repo, join(repo.commonDir, `run-${run}.db`)))
    }
    return {
      work: `Index ${COMMITS.toLocaleString('en')} commits from cold`,
      ratio: median(ours) / median(theirs),
      target: 1.5,
      detail: `${median(ours).toFixed(0)} ms against ${median(theirs).toFixed(0)} ms for git log --name-status`,
    }
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

async function timeIndexing(repo: Repo, path: string): Promise<number> {
  const db = new DatabaseSync(path)
  try {
    db.exec('PRAGMA journal_mode = WAL')
    return await timed(() => new CoChange(db, repo).update())
  } finally {
    db.close()
  }
}

/** Mostly commits of a few neighbouring files, with a rename or a sweep now and then. */
function importStream(): string {
  let seed = 1
  const below = (limit: number): number => {
    seed = (seed * 48_271) % 2_147_483_647
    return seed % limit
  }
  const paths = Array.from(
    { length: FILES },
    (_, n) => `packages/p${Math.floor(n / 100)}/m${Math.floor(n / 10)}/f${n}.ts`,
  )
  const lines: string[] = []
  for (let n = 0; n <= COMMITS; n++) {
    lines.push('commit refs/heads/main', `committer Dev <dev@example.com> ${1_600_000_000 + 3600 * n} +0000`)
    lines.push('data <<END', `Change ${n}`, 'END')
    const first = below(FILES)
    const size = n === 0 ? FILES : n % 200 === 0 ? 100 : 1 + below(6)
    if (n % 50 === 25) {
      const moved = (first + FILES - 1) % FILES
      const to = `${paths[moved]}x`
      lines.push(`R ${paths[moved]} ${to}`)
      paths[moved] = to
    }
    for (let k = 0; k < size; k++) {
      lines.push(`M 100644 inline ${paths[(first + k) % FILES]}`, 'data <<END', `export const v${k} = ${n}`, 'END')
    }
  }
  return `${lines.join('\n')}\n`
}
