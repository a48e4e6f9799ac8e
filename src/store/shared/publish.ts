import { join } from 'node:path'
import { headOf, type Repo } from '../../git/git.ts'
import { latestChange } from '../changes.ts'
import { choose, writeChoices } from '../choices.ts'
import { readIfThere, writeIfChanged } from '../files.ts'
import { folderInTree } from '../links.ts'
import type { Store } from '../open.ts'
import { textOf } from './format.ts'
import { readShared } from './read.ts'
import { filesToShare, type SharedFile } from './unshared.ts'
import { writeTombstone } from './withdraw.ts'

export async function publish(store: Store, repo: Repo, files: SharedFile[]): Promise<void> {
  if (files.length === 0) return
  const [staging, folder] = [folderInTree(repo), folderInTree(repo, 'shared')]
  await writeChoices(store, () => {
    for (const { name, content, key, state, replaces } of files) {
      writeIfChanged(join(folder, name), textOf(content), staging)
      if (replaces && replaces !== name) writeTombstone(repo, replaces)
      choose(store.db, 'published', key, name)
      choose(store.db, 'published-from', key, state)
    }
  })
  await readShared(store.db, repo)
}

/** Publishes all that needs no person's word. With `taskIds`, only the records of these tasks. */
export async function publishShown(store: Store, repo: Repo, taskIds?: string[]): Promise<void> {
  const path = join(store.folder, 'shared.stamp')
  const stamp = taskIds ? undefined : `${await headOf(repo)} ${latestChange(store.db)}`
  if (stamp === readIfThere(path)) return
  const shown = (await filesToShare(store, repo, taskIds)).filter(file => file.reasons.length === 0)
  await publish(store, repo, shown)
  if (stamp) writeIfChanged(path, stamp)
}
