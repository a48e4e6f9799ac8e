import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { resolve } from 'node:path'
import { text } from 'node:stream/consumers'
import { TmemError } from '../base/errors.ts'
import { phrase } from '../base/phrases.ts'

export interface Repo {
  /** The worktree's top folder. */
  root: string
  /** Git's folder, shared by all worktrees. */
  commonDir: string
  /** Ends every Git process that was started for this repository. */
  signal?: AbortSignal | undefined
  /** HEAD's reflog, once it was read. A capture asks it about every task. */
  reflog?: Promise<string[][]>
}

type Place = Pick<Repo, 'root' | 'signal'>

export interface GitOptions {
  timeoutMs?: number
  input?: string
}

const ENVIRONMENT = {
  // With no optional lock, tmem never makes the agent's own `git commit` fail.
  GIT_OPTIONAL_LOCKS: '0',
  // Else Git writes to a pipe once a commit, and waking for each costs more than the diffs do.
  GIT_FLUSH: '0',
  GIT_LITERAL_PATHSPECS: '1',
  GIT_NO_LAZY_FETCH: '1',
  // An older Git knows no such switch, and is left with no way to reach a remote.
  GIT_ALLOW_PROTOCOL: 'none',
  LC_ALL: 'C',
}
/** All that Git needs of the host's environment. A repository's settings can name programs, which would see its keys. */
const INHERITED =
  /^(?:PATH|PATHEXT|HOME|HOMEDRIVE|HOMEPATH|USERPROFILE|USER|LOGNAME|SUDO_UID|(?:LOCAL)?APPDATA|PROGRAMDATA|SYSTEMROOT|WINDIR|COMSPEC|TMPDIR|TEMP|TMP|TZ|DEVELOPER_DIR|(?:DY)?LD_LIBRARY_PATH|XDG_\w+_(?:HOME|DIR)|GIT_(?:DIR|WORK_TREE|COMMON_DIR|EXEC_PATH|CEILING_DIRECTORIES|DISCOVERY_ACROSS_FILESYSTEM|ATTR_NOSYSTEM|CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+)))$/i
const TIMEOUT_MS = 5000
/** Finding the repository reads next to nothing, and a turn waits for it. */
const FIND_TIMEOUT_MS = 3000

/** Runs Git in the repository. Resolves to its output, or to `undefined` when Git itself says no. */
export function tryGit(repo: Place, args: string[], options?: GitOptions): Promise<string | undefined> {
  return run(repo, args, options).then(({ ok, stdout }) => (ok ? stdout : undefined))
}

/** As `tryGit`, where a refusal is an error. */
export async function git(repo: Place, args: string[], options?: GitOptions): Promise<string> {
  const { ok, stdout, stderr } = await run(repo, args, options)
  if (!ok) throw new TmemError(`git ${args[0]} failed in ${repo.root}: ${stderr.trim().split('\n', 1)[0]}`)
  return stdout
}

export async function findRepo(folder: string, signal?: AbortSignal): Promise<Repo> {
  const args = ['rev-parse', '--show-toplevel', '--git-common-dir']
  const { ok, stdout, stderr } = await run({ root: folder, signal }, args, { timeoutMs: FIND_TIMEOUT_MS })
  const [root, commonDir] = stdout.split('\n')
  if (ok && root && commonDir) return { root: resolve(root), commonDir: resolve(folder, commonDir), signal }
  if (/not a git repository/.test(stderr)) {
    throw new TmemError(phrase('noRepository', { folder }))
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

/**
 * Starts Git. `stop` ends it together with whatever it has started, such as a hook or a filter.
 * With `null` for its input, that is left open.
 */
export function startGit(
  { root, signal }: Place,
  args: string[],
  input: string | null = '',
  settings: Record<string, string> = {},
): { child: ChildProcessWithoutNullStreams; stop(reason?: Error): void } {
  signal?.throwIfAborted()
  const hasGroup = process.platform !== 'win32'
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name))
  const env = { ...Object.fromEntries(inherited), ...ENVIRONMENT, ...settings }
  const child = spawn('git', ['-C', root, ...args], { env, detached: hasGroup, windowsHide: true })
  const stop = (reason?: Error): void => {
    child.stdout.destroy(reason)
    child.stderr.destroy()
    if (!child.pid || child.exitCode !== null || child.signalCode !== null) return
    try {
      process.kill(hasGroup ? -child.pid : child.pid, 'SIGKILL')
    } catch {
      // It has just ended by itself.
    }
  }
  const abort = (): void => stop(signal?.reason)
  signal?.addEventListener('abort', abort)
  child.on('close', () => signal?.removeEventListener('abort', abort))
  child.on('error', (error: NodeJS.ErrnoException) =>
    stop(error.code === 'ENOENT' ? new TmemError('git is not on PATH', 'Install Git') : error),
  )
  // Git may exit before it has read its input; its exit status tells the rest.
  child.stdin.on('error', () => {})
  if (input !== null) child.stdin.end(input)
  return { child, stop }
}

async function run(repo: Place, args: string[], { timeoutMs = TIMEOUT_MS, input }: GitOptions = {}) {
  const { child, stop } = startGit(repo, args, input)
  const status = new Promise(done => child.on('close', done))
  const giveUp = (): void => stop(new TmemError(`git ${args[0]} did not answer within ${timeoutMs / 1000} s`))
  const timer = setTimeout(giveUp, timeoutMs)
  try {
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr).catch(() => '')])
    return { ok: (await status) === 0, stdout, stderr }
  } finally {
    clearTimeout(timer)
  }
}
