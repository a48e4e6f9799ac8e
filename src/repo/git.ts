import { execFile } from 'node:child_process'
import { resolve } from 'node:path'
import { TmemError } from '../errors.ts'

export interface Repo {
  /** The worktree's top folder. */
  root: string
  /** Git's folder, shared by all worktrees. */
  commonDir: string
  /** Ends every Git process that was started for this repository. */
  signal?: AbortSignal | undefined
}

export interface GitOptions {
  timeoutMs?: number
  input?: string
}

const TIMEOUT_MS = 5000

/** Runs Git in the repository. Resolves to its output, or to `undefined` when Git itself says no. */
export function tryGit(
  repo: Pick<Repo, 'root' | 'signal'>,
  args: string[],
  { timeoutMs = TIMEOUT_MS, input }: GitOptions = {},
): Promise<string | undefined> {
  return run(repo, args, timeoutMs, input).then(({ ok, stdout }) => (ok ? stdout : undefined))
}

/** As `tryGit`, where a refusal is an error. */
export async function git(
  repo: Pick<Repo, 'root' | 'signal'>,
  args: string[],
  { timeoutMs = TIMEOUT_MS, input }: GitOptions = {},
): Promise<string> {
  const { ok, stdout, stderr } = await run(repo, args, timeoutMs, input)
  if (!ok) throw new TmemError(`git ${args[0]} failed in ${repo.root}: ${stderr.trim().split('\n', 1)[0]}`)
  return stdout
}

export async function findRepo(folder: string, signal?: AbortSignal): Promise<Repo> {
  const args = ['rev-parse', '--show-toplevel', '--git-common-dir']
  const { ok, stdout, stderr } = await run({ root: folder, signal }, args, TIMEOUT_MS)
  const [root, commonDir] = stdout.split('\n')
  if (ok && root && commonDir) return { root: resolve(root), commonDir: resolve(folder, commonDir), signal }
  if (/not a git repository/.test(stderr)) {
    throw new TmemError(`${folder} is not in a Git repository`, 'tmem keeps its memory with one: run "git init" first')
  }
  throw new TmemError(`Git cannot use ${folder}: ${stderr.trim().split('\n', 1)[0]}`)
}

/** The commit that is checked out; none in an empty repository. */
export async function headOf(repo: Repo): Promise<string | undefined> {
  return (await tryGit(repo, ['rev-parse', '--verify', '--quiet', 'HEAD']))?.trim()
}

/** The fields of `-z` output. */
export function fieldsOf(output: string): string[] {
  return output.split('\0').slice(0, -1)
}

/** Takes no optional lock, so that tmem never makes the agent's own `git commit` fail. */
export function gitEnvironment(): NodeJS.ProcessEnv {
  return { ...process.env, GIT_OPTIONAL_LOCKS: '0', GIT_LITERAL_PATHSPECS: '1', GIT_NO_LAZY_FETCH: '1', LC_ALL: 'C' }
}

function run(
  { root, signal }: Pick<Repo, 'root' | 'signal'>,
  args: string[],
  timeout: number,
  input?: string,
): Promise<{ ok: boolean; stdout: string; stderr: string }> {
  return new Promise((done, fail) => {
    const options = { env: gitEnvironment(), timeout, signal, killSignal: 'SIGKILL', maxBuffer: 1 << 28 } as const
    const child = execFile('git', ['-C', root, ...args], { ...options, windowsHide: true }, (error, stdout, stderr) => {
      if (!error || typeof error.code === 'number') done({ ok: !error, stdout, stderr })
      else if (error.code === 'ENOENT') fail(new TmemError('git is not on PATH', 'Install Git'))
      else if (error.killed) fail(new TmemError(`git ${args[0]} did not answer within ${timeout / 1000} s`))
      else fail(error)
    })
    // Git may exit before it has read its input; its exit status tells the rest.
    child.stdin?.on('error', () => {}).end(input)
  })
}
