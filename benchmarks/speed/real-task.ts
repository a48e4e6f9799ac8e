import { runTask, scratchHome } from '../../tests/support/host.ts'
import { hintsIn } from '../../tests/support/model.ts'
import { median } from '../data.ts'
import type { Filled } from './memories.ts'
import { against, alternating, type Row } from './row.ts'
import { fiftySteps } from './workload.ts'

/** From DSH's start to its exit, so loading the plugin and learning count. The model answers at once. */
export async function realTask({ repo, files }: Filled): Promise<Row> {
  let [round, hints] = [0, 0]
  const runIn = (home: string) => async (): Promise<number> => {
    const task = `Guard the loaders of ${files[round]} against empty input`
    const { status, stderr, requests, ms } = await runTask({
      home,
      cwd: repo.root,
      task,
      steps: fiftySteps(files, round++),
    })
    if (status !== 0 || stderr || requests.length !== 51) throw new Error(`DSH did not finish the task: ${stderr}`)
    hints += hintsIn(requests.at(-1)).length
    repo.git('checkout', '.')
    return ms
  }
  const times = await alternating(9, 1, runIn(scratchHome()), runIn(scratchHome({ plugin: false })))
  const [ours, theirs] = times.map(median)
  return {
    work: 'A 50-step task in DSH with 10,000 memories, against no tmem',
    ratio: ours / theirs,
    target: 1.1,
    detail: against(ours, theirs),
    fault: hints === 0 ? 'tmem gave no hint' : undefined,
  }
}
