import { rmSync } from 'node:fs'
import { median } from '../data.ts'
import type { Filled } from './memories.ts'
import { type Figures, killedTask, probedTask, type Side } from './probed-task.ts'
import { against, alternating, type Row } from './row.ts'
import { fiftySteps } from './workload.ts'

/** From DSH's start to its exit, so loading the plugin and learning count. The model answers at once. */
export async function realTask({ repo, files }: Filled): Promise<Row[]> {
  let round = 0
  const run = (side: Side) => async (): Promise<Figures> => {
    const task = `Guard the loaders of ${files[round]} against empty input`
    const figures = await probedTask(side, repo.root, task, fiftySteps(files, round++))
    repo.git('checkout', '.')
    return figures
  }
  const [ours, theirs] = await alternating(9, 1, run('with tmem'), run('alone'))
  const [ourMs, theirMs] = [ours, theirs].map(runs => median(runs.map(({ ms }) => ms)))
  return [
    {
      work: 'Time that DSH waits for tmem, in percent of a 50-step task with 10,000 memories',
      ...waitOf(ours),
      fault: ours.every(({ hints }) => hints === 0) ? 'tmem gave no hint' : undefined,
    },
    { work: 'That task from start to exit, against no tmem', ratio: ourMs / theirMs, detail: against(ourMs, theirMs) },
  ]
}

export async function afterKill({ repo, files }: Filled): Promise<Row> {
  let round = 0
  const [runs] = await alternating(5, 1, async () => {
    const request = `Guard the loaders of ${files[round]} against empty input`
    const log = await killedTask(repo, request, fiftySteps(files, round++), 100_000_000)
    const figures = await probedTask('with tmem', repo.root, 'Go on', fiftySteps(files, round++))
    rmSync(log)
    repo.git('checkout', '.')
    return { ...figures, wasHandedOver: figures.handoff.includes(request) }
  })
  return {
    work: 'Time that DSH waits for tmem, in percent of the task after a kill that left a 100 MB log',
    ...waitOf(runs),
    fault: runs.every(({ wasHandedOver }) => wasHandedOver) ? undefined : 'the killed work was not handed over',
  }
}

function waitOf(runs: Figures[]): Pick<Row, 'ratio' | 'target' | 'detail'> {
  const waited = (part: keyof Figures['waits']): string => median(runs.map(({ waits }) => waits[part])).toFixed(0)
  return {
    ratio: 100 * median(runs.map(({ waits, ms }) => (waits.load + waits.hooks + waits.exit) / ms)),
    target: 3,
    detail: `load ${waited('load')} ms, hooks ${waited('hooks')} ms, exit ${waited('exit')} ms`,
  }
}
