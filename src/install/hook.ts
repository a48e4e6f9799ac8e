import { existsSync, mkdirSync, realpathSync, rmSync, statSync } from 'node:fs'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { TmemError } from '../base/errors.ts'
import { digest } from '../base/text.ts'
import { git, type Repo, tryGit } from '../git/git.ts'
import { readIfThere, writeIfChanged } from '../store/files.ts'
import { attempt, type Change, change } from './change.ts'
import { addCall, CALL, type HookFile, hasCall, RUNNER, removeCall } from './hook-file.ts'
import { packageRoot } from './package.ts'

/**
 * The hook has two parts: one line in the post-commit hook, which may be tracked or shared, and a runner in
 * Git's folder, which alone holds this machine's paths.
 */
export function installHook(repo: Repo): Promise<Change> {
  return attempt('Could not install the post-commit hook', async () => {
    const file = await hookFileOf(repo)
    const folder = dirname(file.path)
    if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
      throw new TmemError(`Git's hooks are switched off, as ${folder} is not a folder`, 'Run "tmem sync" by hand')
    }
    const added = addCall(file)
    mkdirSync(dirname(runnerOf(repo)), { recursive: true, mode: 0o700 })
    const renewed = writeIfChanged(
      runnerOf(repo),
      runnerText([process.execPath, join(packageRoot(), 'dist', 'tmem.js')]),
    )
    if (!added)
      return change(renewed, renewed ? 'Updated the post-commit hook.' : 'The post-commit hook is up to date.')
    const remark = isInWorkTree(repo, file) ? ' It is safe to commit: it does nothing in a clone without tmem.' : ''
    return change(true, `Added the post-commit hook to ${nameOf(repo, file)}.${remark}`)
  })
}

export function removeHook(repo: Repo): Promise<Change> {
  return attempt('Could not remove the post-commit hook', async () => {
    const hadRunner = existsSync(runnerOf(repo))
    rmSync(runnerOf(repo), { force: true })
    const file = await hookFileOf(repo)
    const isTeams = await isCommitted(repo, file)
    // core.hooksPath may have been set since the hook was installed.
    const formerFile = fileIn(repo, join(repo.commonDir, 'hooks'))
    const files = [...(isTeams ? [] : [file]), ...(formerFile.path === file.path ? [] : [formerFile])]
    const removed = files.filter(removeCall).length > 0
    if (!hadRunner && !removed) return change(false, 'There is no post-commit hook to remove.')
    const remark = isTeams ? ` Its line in ${nameOf(repo, file)} is committed, so it stays, and does nothing here.` : ''
    return change(true, `Removed the post-commit hook.${remark}`)
  })
}

/** `stale`: the hook is there, but the Node or the tmem that it starts is gone. `path` is the hook that Git runs. */
export async function hookState(repo: Repo): Promise<{ status: 'active' | 'stale' | 'missing'; path: string }> {
  const file = await hookFileOf(repo)
  const needs = readIfThere(runnerOf(repo)).match(/^# Needs (\[.*\])$/m)?.[1]
  if (!needs || !hasCall(file)) return { status: 'missing', path: file.path }
  const paths: string[] = JSON.parse(needs)
  return { status: paths.every(path => existsSync(path)) ? 'active' : 'stale', path: file.path }
}

function runnerText(command: string[]): string {
  const quoted = command.map(word => `'${word.replaceAll("'", "'\\''")}'`).join(' ')
  return `# Written by "tmem init". The post-commit hook runs this with its output discarded.
# Needs ${JSON.stringify(command)}
# A rebase commits many times, through trees that do not last.
[ ! -d "$(git rev-parse --git-path rebase-merge)" ] || exit 0
# Git's variables for hooks, such as GIT_INDEX_FILE, hold only until the commit is done.
unset $(git rev-parse --local-env-vars)
trap '' HUP
${quoted} sync --quiet &
`
}

function runnerOf(repo: Repo): string {
  return join(repo.commonDir, RUNNER)
}

async function hookFileOf(repo: Repo): Promise<HookFile> {
  const folder = await git(repo, ['rev-parse', '--git-path', 'hooks'])
  return fileIn(repo, resolve(repo.root, folder.replace(/\n$/, '')))
}

function fileIn(repo: Repo, hooks: string): HookFile {
  // Husky 9 rewrites its `_` folder at every install; the hooks that last are one folder up.
  const husky = basename(hooks) === '_' && (existsSync(join(hooks, 'h')) || basename(dirname(hooks)) === '.husky')
  const folder = husky ? dirname(hooks) : hooks
  const path = join(existsSync(folder) ? realpathSync(folder) : folder, 'post-commit')
  const isOwn = isInside(repo.root, path) || isInside(repo.commonDir, path)
  return { path, husky, user: isOwn ? undefined : digest(realpathSync(repo.commonDir)) }
}

async function isCommitted(repo: Repo, file: HookFile): Promise<boolean> {
  if (!isInWorkTree(repo, file)) return false
  const committed = await tryGit(repo, ['cat-file', 'blob', `HEAD:${nameOf(repo, file)}`])
  return committed?.includes(CALL) === true
}

function isInWorkTree(repo: Repo, { path }: HookFile): boolean {
  return isInside(repo.root, path) && !isInside(repo.commonDir, path)
}

function isInside(folder: string, path: string): boolean {
  return path.startsWith(realpathSync(folder) + sep)
}

function nameOf(repo: Repo, { path }: HookFile): string {
  return isInside(repo.root, path) ? relative(realpathSync(repo.root), path).replaceAll(sep, '/') : path
}
