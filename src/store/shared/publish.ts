import { join } from 'node:path'
import { headOf, type Repo } from '../../git/git.ts'
import { latestChange } from '../changes.ts'
import { choose, writeChoices } from '../choices.ts'
import { readIfThere, writeIfChanged } from '../files.ts'
import { folderInTree } from '../links.ts'
import type { Store } from '../open.ts'
import { textOf } from './format.ts'
import { readShared, sharedFolder } from './read.ts'
import { filesToShare, type SharedFile } from './unshared.ts'
import { noteWithdrawals, writeTombstones } from './withdraw.ts'

export async function publish(store: Store, repo: Repo, files: SharedFile[]): Promise<void> {
  if (files.length === 0) return
  const [staging, folder] = [folderInTree(repo), folderInTree(repo, 'shared')]
  const onDisk = new Set(sharedFolder(repo).records)
  const replaced = files.flatMap(({ name, replaces = name }) =>
    replaces !== name && onDisk.has(replaces) ? replaces : [],
  )
  await writeChoices(store, () => {
    noteWithdrawals(store.db, repo, replaced)
    for (const { name, content, key, state } of files) {
      writeIfChanged(join(folder, name), textOf(content), staging)
      choose(store.db, 'withdrawn', name, undefined)
      choose(store.db, 'published', key, name)
      choose(store.db, 'published-from', key, state)
    }
  })
  writeTombstones(repo, replaced)
  await readShared(store.db, repo)
}

/** Publishes all that needs no person's word. With `taskIds`, only the records of these tasks. */
export async function publishShown(store: Store, repo: Repo, taskIds?: string[]): Promise<void> {
  const path = join(store.folder, 'shared.stamp')
  const stamp = taskIds ? undefined : `${await headOf(repo)} ${latestChange(store.db)}`
  if (stamp === readIfThere(path)) return
  const files = await filesToShare(store, repo, taskIds)
  const shown = files.filter(({ reasons, entry }) => reasons.length === 0 && !entry.type.isWordForWord)
  await publish(store, repo, shown)
  if (stamp) writeIfChanged(path, stamp)
}
