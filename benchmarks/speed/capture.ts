import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { zstdDecompressSync } from 'node:zlib'
import { capture } from '../../src/capture.ts'
import { Memory, privateFolder } from '../../src/memory.ts'
import { frameSize } from '../../src/session/log/frames.ts'
import { logsIn, runTask, scratchHome } from '../../tests/support/host.ts'
import { median } from '../data.ts'
import { fillMemory } from './memories.ts'
import { against, alternating, type Row, timed } from './row.ts'
import { fiftySteps } from './workload.ts'

const SESSIONS = 10

/** Learning from logs into an empty store on disk, with symbols, redaction and views. */
export async function captureLogs(): Promise<Row> {
  const { repo, files } = await fillMemory(0)
  const home = scratchHome({ plugin: false })
  for (let round = 0; round < SESSIONS; round++) {
    await runTask({ home, cwd: repo.root, task: `Guard loader group ${round}`, steps: fiftySteps(files, round) })
  }
  const logs = logsIn(home)
  let traces = 0
  const captureAll = async (): Promise<number> => {
    for (const folder of [privateFolder(repo), join(repo.root, '.tmem')]) rmSync(folder, { recursive: true })
    const memory = await Memory.open(repo, { patienceMs: 5000, note: console.error })
    const ms = await timed(async () => {
      traces = (await capture(memory, logs, { fail: console.error })).traces
    })
    memory.close()
    return ms
  }
  const [ours, theirs] = (await alternating(15, 5, captureAll, () => timed(() => logs.map(unpackAndParse)))).map(median)
  return {
    work: 'Capture of logs written by DSH, against unpacking and parsing them',
    ratio: ours / theirs,
    target: 3,
    detail: against(ours, theirs),
    fault: traces < SESSIONS ? `only ${traces} traces were learned` : undefined,
  }
}

function unpackAndParse(log: string): number {
  let events = 0
  for (let rest = readFileSync(log); rest.length > 0; ) {
    const size = Number(frameSize(rest))
    for (const line of zstdDecompressSync(rest.subarray(0, size)).toString().split('\n'))
      if (line && JSON.parse(line)) events++
    rest = rest.subarray(size)
  }
  return events
}
