import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { privateFolder } from '../../src/store/off.ts'
import { CLI } from '../../tests/support/cli.ts'
import { scratchRepo } from '../../tests/support/repo.ts'
import { logsIn, median } from '../data.ts'
import { against, alternating, type Row } from './row.ts'
import { timeSpawns } from './spawns.ts'

const UNPACK = join(import.meta.dirname, 'unpack.ts')

/** `tmem capture` of a folder of sessions into an empty store. Each run is a new process; only tmem’s start counts. */
export async function captureLogs(folder: string): Promise<Row> {
  const repo = scratchRepo({ 'README.md': '' })
  const logs = logsIn(folder)
  let captured = { logs: 0, tasks: 0 }
  const capture = (): number => {
    rmSync(privateFolder(repo), { recursive: true, force: true })
    const [{ ms, stdout }] = timeSpawns([[process.execPath, CLI, 'capture', '--json', ...logs]], repo.root)
    captured = JSON.parse(stdout)
    return ms
  }
  const unpack = (): number => Number(timeSpawns([[process.execPath, UNPACK, folder]])[0].stdout)
  const [ours, theirs] = (await alternating(5, 1, capture, unpack)).map(median)
  return {
    work: `Capture of ${captured.logs} logs with ${captured.tasks} tasks, against unpacking and parsing them`,
    ratio: ours / theirs,
    target: 4,
    detail: against(ours, theirs),
    fault: captured.logs < logs.length ? `only ${captured.logs} of ${logs.length} logs were read` : undefined,
  }
}
