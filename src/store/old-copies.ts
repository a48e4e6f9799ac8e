import { existsSync, lstatSync, readdirSync, readFileSync, renameSync, rmdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { fieldsOf, git, type Repo } from '../git/git.ts'
import { worktreesOf } from '../git/tree.ts'
import { linkAt } from './files.ts'
import type { Store } from './open.ts'
import { isReport, REPORT, reportPath, TO_A_VIEW, viewsFolder } from './views.ts'

/** How each file starts that the first release wrote into `.tmem/`. */
const OLD_COPIES: [name: RegExp, start: Pick<RegExp, 'test'>][] = [
  [/^MEMORIES\.md$/, /^# Memories\s+tmem rewrites this index/],
  [/^env_facts\.json$/, /^\{\s*"format": 1,\s*"facts":/],
  [/^telemetry\.jsonl$/, /^(?:$|\{"id":"\w+",.*"sessionId":)/],
  [/^report\.html$/, { test: isReport }],
  [/^traces\/[0-9a-f]{16}\.json$/, /^\{\s*"format": 1,\s*"id":/],
  [/^(?:traces\/)?\.draft-[0-9a-f-]{36}$/, /^/],
]

/** Removes the private text that lies in the working tree. A tracked file, or one that tmem did not write, stays. */
export async function removeOldCopies(store: Store, repo: Repo): Promise<void> {
  await unlinkReport(store, repo)
  const folder = join(repo.root, '.tmem')
  const copies = [...filesIn(folder), ...(isFolder(folder) ? filesIn(folder, 'traces/') : [])].filter(name =>
    OLD_COPIES.some(([pattern, start]) => pattern.test(name) && start.test(readFileSync(join(folder, name), 'utf8'))),
  )
  if (copies.length === 0) return
  const tracked = new Set(fieldsOf(await git(repo, ['ls-files', '-z', '--', '.tmem'])))
  for (const name of copies) if (!tracked.has(`.tmem/${name}`)) rmSync(join(folder, name), { force: true })
  for (const path of [join(folder, 'traces'), folder])
    if (isFolder(path) && readdirSync(path).length === 0) rmdirSync(path)
}

/** The second release kept the report among the views, with a link in each worktree. */
async function unlinkReport(store: Store, repo: Repo): Promise<void> {
  const old = join(viewsFolder(store), REPORT)
  if (!existsSync(old)) return
  for (const link of (await worktreesOf(repo)).map(root => join(root, '.tmem', REPORT)))
    if (TO_A_VIEW.test(linkAt(link) ?? '')) rmSync(link, { force: true })
  if (existsSync(old)) renameSync(old, reportPath(store))
}

function filesIn(folder: string, below = ''): string[] {
  const path = join(folder, below.replace('/', ''))
  if (!isFolder(path)) return []
  return readdirSync(path, { withFileTypes: true }).flatMap(entry => (entry.isFile() ? [below + entry.name] : []))
}

function isFolder(path: string): boolean {
  return !!lstatSync(path, { throwIfNoEntry: false })?.isDirectory()
}
