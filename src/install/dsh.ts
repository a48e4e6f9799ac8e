import { execFile } from 'node:child_process'
import { pathToFileURL } from 'node:url'
import { TmemError } from '../base/errors.ts'
import { printable } from '../base/text.ts'

const TIMEOUT_MS = 60_000

/** Runs the user's `dsh`, and resolves to its output, or to nothing where `dsh` is not on PATH. */
export function dsh(args: string[]): Promise<string | undefined> {
  if (process.platform !== 'win32') return run('dsh', 'dsh', args)
  // There `dsh` is a batch file, which only the shell can start.
  return run('where', 'where.exe', ['/q', 'dsh']).then(
    () => run('dsh', 'cmd.exe', ['/d', '/c', 'dsh', ...args]),
    () => undefined,
  )
}

/** Fails unless Node can load the module. `dsh --dump-config` reads a plugin's files, but runs none. */
export async function checkLoads(file: string): Promise<void> {
  await run('Loading the plugin', process.execPath, ['-e', 'import(process.argv[1])', pathToFileURL(file).href])
}

function run(name: string, program: string, args: string[]): Promise<string | undefined> {
  const options = { timeout: TIMEOUT_MS, windowsHide: true, maxBuffer: 1 << 26 }
  return new Promise((done, fail) => {
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      if (!error) done(stdout)
      else if (error.code === 'ENOENT') done(undefined)
      else if (error.killed) fail(new TmemError(`${name} took more than ${TIMEOUT_MS / 1000} s`))
      else fail(new TmemError(`${name} failed: ${causeIn(`${stdout}\n${stderr}`) ?? error.code}`))
    })
    child.stdin?.end()
  })
}

/** The line that names the cause, in Node's stack trace. */
function causeIn(output: string): string | undefined {
  const lines = printable(output)
    .split('\n')
    .map(line => line.trim().replace(/\.$/, ''))
    .filter(Boolean)
  return lines.find(line => /^(\w*Error\b|E[A-Z]{3,}\b)/.test(line)) ?? lines.at(-1)
}
