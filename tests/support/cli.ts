import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { hostEnv, PROJECT } from './host.ts'
import { type Env, scratchDir } from './repo.ts'

export const CLI = join(PROJECT, 'dist/tmem.js')

interface RunOptions {
  /** By default an empty folder, in no repository. */
  cwd?: string
  /** DSH_HOME; by default an empty one. */
  home?: string
  env?: Env
  input?: string
}

/** Runs the built CLI. */
export function tmem(args: string[], options: RunOptions = {}) {
  return run(process.execPath, [CLI, ...args], options)
}

/** Runs a program as a user who has the test host's `dsh` on PATH. */
export function run(program: string, args: string[], options: RunOptions = {}) {
  const { cwd = scratchDir(), home = scratchDir('home'), env, input = '' } = options
  const limits = { maxBuffer: 1 << 28, timeout: 300_000 }
  const result = spawnSync(program, args, { cwd, env: hostEnv(home, env), input, encoding: 'utf8', ...limits })
  if (result.error) throw result.error
  return { status: result.status, stdout: result.stdout, stderr: result.stderr }
}
