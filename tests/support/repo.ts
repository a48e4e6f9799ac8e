import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { devNull, tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

export type Env = Record<string, string | undefined>
/** Contents by relative path. `null` deletes a file, and one that starts with `#!` is executable. */
type Files = Record<string, string | null>

/** Keeps the user's Git settings out. */
export const GIT_ENV = {
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Ada',
  GIT_AUTHOR_EMAIL: 'ada@example.com',
  GIT_COMMITTER_NAME: 'Ada',
  GIT_COMMITTER_EMAIL: 'ada@example.com',
}

let scratchRoot: string | undefined
let emptyHome: string | undefined

/** A new empty folder, removed when the process or the test run ends. */
export function scratchDir(name = 'dir'): string {
  if (!scratchRoot) {
    const root = realpathSync(mkdtempSync(join(process.env.TMEM_TEST_SCRATCH ?? tmpdir(), 'tmem-')))
    process.once('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 3 }))
    scratchRoot = root
  }
  return mkdtempSync(join(scratchRoot, `${name}-`))
}

/** This process's environment, less what would lead a child to the user's own repository, DSH or npm project. */
export function isolatedEnv(extra: Env = {}): Env {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(GIT_|DSH_|DEEPSEEK_|VITEST|FORCE_COLOR$|npm_(package|lifecycle|config_local_prefix))/.test(name),
  )
  emptyHome ??= scratchDir('home')
  return { ...Object.fromEntries(inherited), ...GIT_ENV, DSH_HOME: emptyHome, ...extra }
}

export type ScratchRepo = ReturnType<typeof repoAt>

/** A new repository on branch `main`, with `files` as its first commit. It can be passed as a `Repo`. */
export function scratchRepo(files: Files = {}): ScratchRepo {
  const repo = repoAt(scratchDir('repo'))
  repo.git('init', '--quiet', '--initial-branch=main')
  if (Object.keys(files).length > 0) repo.commit('Start', files)
  return repo
}

/** The same helpers for a folder that is there already, such as a clone. */
export function repoAt(root: string) {
  const git = (...args: string[]): string =>
    execFileSync('git', args, { cwd: root, env: isolatedEnv(), encoding: 'utf8', stdio: 'pipe' }).trimEnd()
  const write = (files: Files): void => writeFiles(root, files)
  return {
    root,
    commonDir: join(root, '.git'),
    git,
    write,
    read: (path: string): string => readFileSync(join(root, path), 'utf8'),
    /** Commits the whole work tree, with `files` written first, and returns the commit's id. */
    commit(message: string, files: Files = {}): string {
      write(files)
      git('add', '--all')
      git('commit', '--quiet', '--allow-empty', '--message', message)
      return git('rev-parse', 'HEAD')
    },
  }
}

export function writeFiles(root: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, name)
    if (content === null) rmSync(path)
    else {
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, content, { mode: content.startsWith('#!') ? 0o755 : 0o644 })
    }
  }
}
