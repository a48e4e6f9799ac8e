import { existsSync } from 'node:fs'
import { readdir, realpath, stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join, resolve } from 'node:path'
import { number, string } from './json.ts'
import { unreadable } from './log/faults.ts'
import { currentLog } from './log/folder.ts'
import { headerOf, rowsOf } from './log/rows.ts'

interface FoundLog {
  path: string
  createdAt: number
  writtenAt: number
  isSubagent: boolean
}

/** Where a worktree was, before it was moved or removed. */
export interface FormerRoot {
  root: string
  until: number
}

export function dshHome(): string {
  const home = process.env.DSH_HOME ?? ''
  return home.trim() ? resolve(home.replace(/^~(?=$|[/\\])/, homedir)) : join(homedir(), '.dsh')
}

/** The logs of the sessions that ran in these worktrees, oldest first, and what the user should know of the search. */
export async function findLogs(
  roots: string[],
  former: FormerRoot[] = [],
): Promise<{ logs: string[]; notes: string[] }> {
  const found = (await search(roots, former)).sort((a, b) => a.createdAt - b.createdAt)
  const store = join(dshHome(), 'sessions', '.segments', 'sessions.sqlite')
  const notes = existsSync(store) ? [`DSH also keeps sessions in ${store}, which tmem cannot read.`] : []
  return { logs: found.map(({ path }) => path), notes }
}

/** The log that was written to last, leaving subagents aside. */
export async function newestLog(roots: string[]): Promise<string | undefined> {
  const found = (await search(roots)).filter(({ isSubagent }) => !isSubagent)
  return found.sort((a, b) => a.writtenAt - b.writtenAt || a.createdAt - b.createdAt).at(-1)?.path
}

/** A running session's first `count` events, as far as its log has them. Nothing where it keeps none here. */
export async function* loggedEvents({ id, cwd = '' }: { id: string; cwd?: string }, count: number): AsyncGenerator {
  const folder = join(dshHome(), 'sessions', `--${projectKey(cwd)}--`, escaped(id))
  const log = existsSync(folder) && (await currentLog(folder))
  for await (const rows of log ? rowsOf(log) : []) {
    for (const row of rows) {
      if ((number(row.seq) ?? 0) >= count) return
      if (row.type !== 'session') yield row
    }
  }
}

/** Every project folder is searched: one named after a link to the worktree looks like any other. */
async function search(roots: string[], former: FormerRoot[] = []): Promise<FoundLog[]> {
  const realRoots = new Set(await Promise.all(roots.map(realFolder)))
  const keys = [...roots, ...realRoots].map(projectKey)
  const found: FoundLog[] = []
  const sessions = join(dshHome(), 'sessions')
  for (const project of await namesIn(sessions)) {
    const looksOurs = keys.some(key => project.startsWith(`--${key}-`))
    for (const session of await namesIn(join(sessions, project))) {
      const path = await currentLog(join(sessions, project, session)).catch(() => undefined)
      const stats = path ? await stat(path).catch(() => undefined) : undefined
      if (!path || !stats?.isFile()) continue
      const header = await headerOf(path).catch(() => undefined)
      const createdAt = number(header?.createdAt) ?? stats.mtimeMs
      const formerThen = former.filter(({ until }) => createdAt <= until).map(({ root }) => root)
      if (header ? await liesIn(string(header.cwd), realRoots.union(new Set(formerThen))) : looksOurs) {
        found.push({ path, createdAt, writtenAt: stats.mtimeMs, isSubagent: header?.origin === 'subagent' })
      }
    }
  }
  return found
}

async function liesIn(cwd: string, roots: Set<string>): Promise<boolean> {
  if (!isAbsolute(cwd)) return false
  for (let folder = await realFolder(cwd); !roots.has(folder); folder = dirname(folder)) {
    if (folder === dirname(folder) || existsSync(join(folder, '.git'))) return false
  }
  return true
}

/** The real path, also of a folder that has since been removed. */
async function realFolder(folder: string): Promise<string> {
  const path = resolve(folder)
  const parent = dirname(path)
  return realpath(path).catch(async () => (parent === path ? path : join(await realFolder(parent), basename(path))))
}

/** How DSH names a folder's project. Unlike folders can share a name, so only a log's header is proof. */
function projectKey(folder: string): string {
  return (escaped(folder.replace(/[/\\:]+/g, '-')).replace(/^-+/, '') || 'root').slice(0, 251)
}

function escaped(name: string): string {
  return name.replace(/[^\w.-]/g, unit => `~${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`)
}

async function namesIn(folder: string): Promise<string[]> {
  try {
    return (await readdir(folder)).sort()
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (code === 'ENOENT' || code === 'ENOTDIR') return []
    throw unreadable(folder, error)
  }
}
