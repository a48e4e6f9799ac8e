import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Repo } from '../git/git.ts'
import { ownFolder } from './files.ts'

/** The files in `.tmem/` are views of the store, for people and scripts. Hints never read them. */

const EXCLUDES = ['/.tmem/*', '!/.tmem/shared/']
export const REPORT = 'report.html'
/** The `format` field of the JSON views. It rises only when their documented fields change. */
export const VIEW_FORMAT = 1

/** `.tmem/` or a folder in it, hidden from Git before anything is put there. */
export function viewsFolder(repo: Repo, ...names: string[]): string {
  const exclude = join(repo.commonDir, 'info', 'exclude')
  const text = existsSync(exclude) ? readFileSync(exclude, 'utf8') : ''
  if (!EXCLUDES.every(line => text.split(/\r?\n/).includes(line))) {
    mkdirSync(dirname(exclude), { recursive: true })
    appendFileSync(exclude, `\n# tmem: only shared/ is ever committed\n${EXCLUDES.join('\n')}\n`)
  }
  return ownFolder(repo.root, '.tmem', ...names)
}
