import { randomBytes } from 'node:crypto'
import { appendFileSync, copyFileSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { draftWith } from '../../tests/support/hooks.ts'
import { logsIn, PROJECT, runTask, scratchHome, startHost } from '../../tests/support/host.ts'
import { frame } from '../../tests/support/logs.ts'
import { hintsIn, type Reply } from '../../tests/support/model.ts'
import { type ScratchRepo, scratchDir, writeFiles } from '../../tests/support/repo.ts'

export interface Figures {
  /** From DSH's start to its exit. */
  ms: number
  /** The time for which DSH waited for tmem. */
  waits: { load: number; hooks: number; exit: number }
  longestStallMs: number
  peakMb: number
  hints: number
  /** What the first request was handed over. */
  handoff: string
}

export type Side = 'with tmem' | 'alone'

let home: string | undefined

/** Runs a task in the real DSH, with a model that answers at once, under the eyes of probe.js. */
export async function probedTask(side: Side, cwd: string, task: string, steps: Reply[]): Promise<Figures> {
  home ??= scratchHome({ plugin: probePackage() })
  const figures = join(scratchDir(), 'figures.json')
  const plugin = side === 'with tmem' ? join(PROJECT, 'dist/plugin.js') : undefined
  const env = { TMEM_BENCH_PLUGIN: plugin, TMEM_BENCH_FIGURES: figures }
  const { status, stderr, requests, ms } = await runTask({ home, cwd, task, steps, env })
  if (status !== 0 || stderr || requests.length !== steps.length + 1)
    throw new Error(`DSH did not finish the task: ${stderr}`)
  const handoff = hintsIn(requests[0], 'handoff').join('\n')
  return { ...JSON.parse(readFileSync(figures, 'utf8')), ms, hints: hintsIn(requests.at(-1)).length, handoff }
}

/** Kills DSH after the steps, and fills its log up to `bytes`, with a torn end. Returns the log. */
export async function killedTask(repo: ScratchRepo, task: string, steps: Reply[], bytes: number): Promise<string> {
  home ??= scratchHome({ plugin: probePackage() })
  const kill = async (): Promise<undefined> => {
    await draftWith(repo, `"stepCount":${steps.length}`)
    host.child.kill('SIGKILL')
  }
  const env = { TMEM_BENCH_PLUGIN: join(PROJECT, 'dist/plugin.js') }
  const host = await startHost('headless', [task], { home, cwd: repo.root, env }, [...steps, kill])
  await host.closed
  const [log] = logsIn(home).sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)
  const chunk = { type: 'assistant/chunk', data: { text: randomBytes(500_000).toString('base64') } }
  const filler = frame(`${JSON.stringify(chunk)}\n`)
  while (statSync(log).size < bytes) appendFileSync(log, filler)
  appendFileSync(log, filler.subarray(0, 1000))
  return log
}

function probePackage(): string {
  const folder = scratchDir('probe')
  const dsh = { bundle: { patch: './cordis.patch.yml' } }
  writeFiles(folder, { 'package.json': JSON.stringify({ name: 'dsh-tmem', type: 'module', main: 'probe.js', dsh }) })
  copyFileSync(join(PROJECT, 'cordis.patch.yml'), join(folder, 'cordis.patch.yml'))
  copyFileSync(join(import.meta.dirname, 'probe.js'), join(folder, 'probe.js'))
  return folder
}
