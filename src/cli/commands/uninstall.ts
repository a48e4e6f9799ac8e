import { existsSync } from 'node:fs'
import { findRepo } from '../../git/git.ts'
import { change } from '../../install/change.ts'
import { removeHook } from '../../install/hook.ts'
import { removePlugin } from '../../install/profiles.ts'
import { privateFolder } from '../../store/off.ts'
import { showChanges } from '../changes.ts'
import type { Cli } from '../io.ts'

/** The plugin belongs to DSH's profiles, so it is removed outside a repository too. */
export default async function uninstall(cli: Cli): Promise<void> {
  const repo = await findRepo(cli.cwd).catch(() => undefined)
  const changes = await removePlugin()
  changes.push(
    repo ? await removeHook(repo) : change(false, 'This is no Git repository, so there is no hook to remove.'),
  )
  if (repo && existsSync(privateFolder(repo))) {
    const advice = `To delete it, remove ${privateFolder(repo)} and the links in .tmem/. Keep .tmem/shared/, which is your team's.`
    changes.push(change(false, `The memory is kept. ${advice}`))
  }
  showChanges(cli, changes)
}
