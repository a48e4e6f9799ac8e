import { copyFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { PROJECT, runTask, scratchHome } from '../../tests/support/host.ts'
import { hintsIn, type Reply } from '../../tests/support/model.ts'
import { scratchDir, writeFiles } from '../../tests/support/repo.ts'

export interface Figures {
  /** From DSH's start to its exit. */
  ms: number
  /** The time for which DSH waited for tmem. */
  waits: { load: number; hooks: number; exit: number }
  longestStallMs: number
  peakMb: number
  hints: number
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
  return { ...JSON.parse(readFileSync(figures, 'utf8')), ms, hints: hintsIn(requests.at(-1)).length }
}

function probePackage(): string {
  const folder = scratchDir('probe')
  const dsh = { bundle: { patch: './cordis.patch.yml' } }
  writeFiles(folder, { 'package.json': JSON.stringify({ name: 'dsh-tmem', type: 'module', main: 'probe.js', dsh }) })
  copyFileSync(join(PROJECT, 'cordis.patch.yml'), join(folder, 'cordis.patch.yml'))
  copyFileSync(join(import.meta.dirname, 'probe.js'), join(folder, 'probe.js'))
  return folder
}
