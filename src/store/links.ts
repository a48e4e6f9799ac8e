import { appendFileSync, mkdirSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { fieldsOf, git, type Repo } from '../git/git.ts'
import { linkAt, ownFolder, readIfThere } from './files.ts'
import type { Store } from './open.ts'
import { TO_A_VIEW, viewsFolder } from './views.ts'

/** `.tmem/` holds only links to the views: packers and formatters would take up a regular file, whatever Git ignores. */

const EXCLUDES = ['/.tmem/*', '!/.tmem/shared/']

/** `.tmem/` or a folder in it, hidden from Git before anything is put there. */
export function folderInTree(repo: Repo, ...names: string[]): string {
  const exclude = join(repo.commonDir, 'info', 'exclude')
  const text = readIfThere(exclude)
  if (!EXCLUDES.every(line => text.split(/\r?\n/).includes(line))) {
    mkdirSync(dirname(exclude), { recursive: true })
    appendFileSync(exclude, `\n# tmem: only shared/ is ever committed\n${EXCLUDES.join('\n')}\n`)
  }
  return ownFolder(repo.root, '.tmem', ...names)
}

/** Puts a link to each view in `.tmem/`, and returns the names of those that could not have one. */
export async function linkViews(store: Store, repo: Repo): Promise<string[]> {
  const views = realpathSync(viewsFolder(store))
  const names = readdirSync(views).filter(name => !name.startsWith('.'))
  const targetOf = (name: string): string => relative(join(repo.root, '.tmem'), join(views, name))
  const lacking = names.filter(name => linkAt(join(repo.root, '.tmem', name)) !== targetOf(name))
  if (lacking.length === 0) return []
  const tracked = fieldsOf(await git(repo, ['ls-files', '-z', '--', ...lacking.map(name => `.tmem/${name}`)]))
  return lacking.filter(name => {
    if (tracked.some(path => path.split('/')[1] === name)) return true
    try {
      const path = join(folderInTree(repo), name)
      // The worktree or the repository has moved.
      if (TO_A_VIEW.test(linkAt(path) ?? '')) rmSync(path)
      symlinkSync(targetOf(name), path)
      return false
    } catch {
      return linkAt(join(repo.root, '.tmem', name)) !== targetOf(name)
    }
  })
}

/** For a person, where `linkViews` left some out. */
export function unlinkedLine(store: Store, names: string[]): string {
  return `No link could be put in .tmem/ for ${names.join(', ')}. Look in ${viewsFolder(store)}.`
}
