import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { zstdDecompressSync } from 'node:zlib'
import { capture } from '../../src/app/capture.ts'
import { Memory } from '../../src/engine/memory.ts'
import { frameSize } from '../../src/sessions/log/frames.ts'
import { privateFolder } from '../../src/store/off.ts'
import { logsIn, runTask, scratchHome } from '../../tests/support/host.ts'
import { repoAt, scratchDir } from '../../tests/support/repo.ts'
import { median } from '../data.ts'
import { fillMemory } from './memories.ts'
import { against, alternating, type Row, timed } from './row.ts'
import { fiftySteps } from './workload.ts'

const SESSIONS = 6
/** A step's worth: a second and a half of thought. */
const THINKING_WORDS = 75

/** Learning from logs into an empty store on disk, with symbols, redaction and views. */
export async function captureLogs(): Promise<Row> {
  // DSH writes a frame every 200 ms while a model streams, so the model's pace shapes the log.
  const [paced, instant] = [await timeCapture(THINKING_WORDS), await timeCapture(0)]
  return {
    work: 'Capture of logs written by DSH, against unpacking and parsing them',
    ratio: paced.ours / paced.theirs,
    target: 3,
    detail: `${against(paced.ours, paced.theirs)}; where the model never thinks, ${(instant.ours / instant.theirs).toFixed(2)} (${against(instant.ours, instant.theirs)})`,
  }
}

async function timeCapture(thinkingWords: number): Promise<{ ours: number; theirs: number }> {
  const { repo, files } = await fillMemory(0)
  const logOf = async (round: number): Promise<string[]> => {
    const [home, copy] = [scratchHome({ plugin: false }), repoAt(scratchDir())]
    repo.git('worktree', 'add', '--detach', copy.root)
    const steps = fiftySteps(files, round)
    const { status, stderr } = await runTask({
      home,
      cwd: copy.root,
      task: `Guard group ${round}`,
      steps,
      thinkingWords,
    })
    if (status !== 0) throw new Error(`DSH did not finish the task: ${stderr}`)
    // With the edits in the tree, capture traces them to their symbols.
    for (const path of copy.git('diff', '--name-only').split('\n')) repo.write({ [path]: copy.read(path) })
    return logsIn(home)
  }
  const logs = (await Promise.all(Array.from({ length: SESSIONS }, (_, round) => logOf(round)))).flat()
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
  if (traces < SESSIONS) throw new Error(`Only ${traces} of ${SESSIONS} traces were learned`)
  return { ours, theirs }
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
