import { execFile } from 'node:child_process'
import { TmemError } from '../base/errors.ts'
import { printable } from '../base/text.ts'

const TIMEOUT_MS = 60_000

/** Runs the user's `dsh`, and resolves to its output. */
export function dsh(args: string[]): Promise<string> {
  // On Windows `dsh` is a batch file, which only the shell can start.
  const [program, prefix] = process.platform === 'win32' ? ['cmd.exe', ['/d', '/c', 'dsh']] : ['dsh', []]
  const options = { timeout: TIMEOUT_MS, windowsHide: true, maxBuffer: 1 << 26 }
  return new Promise((done, fail) => {
    const child = execFile(program, [...prefix, ...args], options, (error, stdout, stderr) => {
      if (!error) done(stdout)
      else if (error.code === 'ENOENT') fail(missing('dsh', '@deepseek-ai/dsh'))
      else if (stderr.includes('pnpm not found')) fail(missing('pnpm, which DSH manages plugins with,', 'pnpm'))
      else if (error.killed) fail(new TmemError(`dsh did not answer within ${TIMEOUT_MS / 1000} s`))
      else fail(new TmemError(`"dsh ${args.join(' ')}" failed: ${causeIn(`${stdout}\n${stderr}`) ?? error.code}`))
    })
    child.stdin?.end()
  })
}

function missing(program: string, npmName: string): TmemError {
  return new TmemError(`${program} is not on PATH`, `Install it with "npm install -g ${npmName}", then try again`)
}

/** The line that names the cause, among pnpm's progress or Node's stack trace. */
function causeIn(output: string): string | undefined {
  const lines = printable(output)
    .split('\n')
    .map(line => line.trim().replace(/\.$/, ''))
    .filter(Boolean)
  return lines.find(line => /^(\w*Error\b|\[?ERR|E[A-Z]{3,}\b)/.test(line)) ?? lines.at(-1)
}
