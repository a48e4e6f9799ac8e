import { cpSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { openLog } from '../../src/sessions/open.ts'
import { privateFolder } from '../../src/store/off.ts'
import { CLI } from '../../tests/support/cli.ts'
import { scratchDir, scratchRepo } from '../../tests/support/repo.ts'
import { logsIn, median } from '../data.ts'
import { against, alternating, type Row } from './row.ts'
import { timeSpawns } from './spawns.ts'

const UNPACK = join(import.meta.dirname, 'unpack.ts')

/** `tmem capture` and `tmem init` of a folder of sessions into an empty store. Each run is a new process; only tmem’s start counts. */
export async function captureLogs(folder: string): Promise<Row[]> {
  const repo = scratchRepo({ 'README.md': '' })
  const logs = logsIn(folder)
  const { home, roots } = await asPastSessions(logs)
  const printed = { capture: '', init: '' }
  const fromEmpty = (command: keyof typeof printed, args: string[]): number => {
    for (const made of [privateFolder(repo), join(repo.root, '.tmem')]) rmSync(made, { recursive: true, force: true })
    if (command === 'init') {
      mkdirSync(privateFolder(repo))
      writeFileSync(join(privateFolder(repo), 'roots'), roots)
    }
    const [{ ms, stdout }] = timeSpawns(
      [['env', `DSH_HOME=${home}`, process.execPath, CLI, command, ...args]],
      repo.root,
    )
    printed[command] = stdout
    return ms
  }
  const [capture, init, unpack] = (
    await alternating(
      5,
      1,
      () => fromEmpty('capture', ['--json', ...logs]),
      () => fromEmpty('init', []),
      () => Number(timeSpawns([[process.execPath, UNPACK, folder]])[0].stdout),
    )
  ).map(median)
  const captured = JSON.parse(printed.capture)
  const learnedAll = printed.init.replaceAll(',', '').includes(`${captured.tasks} tasks in ${logs.length} logs`)
  return [
    {
      work: `Capture of ${captured.logs} logs with ${captured.tasks} tasks, against unpacking and parsing them`,
      ratio: capture / unpack,
      target: 10,
      detail: against(capture, unpack),
      fault: captured.logs < logs.length ? `only ${captured.logs} of ${logs.length} logs were read` : undefined,
    },
    {
      work: 'tmem init on those logs, against capture',
      ratio: init / capture,
      target: 1.3,
      detail: against(init, capture),
      fault: learnedAll ? undefined : 'init did not learn the same tasks',
    },
  ]
}

/** A DSH home with the logs unchanged, and the store's note that the repository was once where they ran. */
async function asPastSessions(logs: string[]): Promise<{ home: string; roots: string }> {
  const home = scratchDir('home')
  const folders = new Set<string>()
  for (const [n, log] of logs.entries()) {
    const session = join(home, 'sessions', 'project', String(n))
    cpSync(log, statSync(log).isDirectory() ? session : join(session, basename(log)), { recursive: true })
    folders.add((await openLog(log)).header.cwd)
  }
  const outermost = [...folders].filter(folder => !folders.values().some(other => folder.startsWith(`${other}/`)))
  return { home, roots: outermost.map(folder => `${Date.now()} ${folder}\n`).join('') }
}
