import { type Captured, capture } from '../../app/capture.ts'
import { TmemError } from '../../base/errors.ts'
import { plural } from '../../base/text.ts'
import { findRepo } from '../../git/git.ts'
import { isOff, offError } from '../../store/off.ts'
import type { Cli, MemoryCli } from '../io.ts'
import { chosenLogs } from '../logs.ts'
import { withMemory } from '../with-memory.ts'

const PROGRESS_MS = 1000

export default async function captureLogs(cli: Cli, named: string[], options: { all?: boolean }): Promise<void> {
  if (options.all && named.length > 0) throw new TmemError('--all takes no log', 'Give one or the other')
  if (isOff(await findRepo(cli.cwd)))
    return cli.show({ logs: 0, tasks: 0, traces: 0, repairs: 0, skipped: 0 }, () => [offError().message])
  const logs = await chosenLogs(cli, named, options.all ? 'all' : 'newest')
  const captured = await withMemory(cli, opened => captureWithProgress(opened, logs, !!options.all))
  if (captured.logs + captured.tasks > 0 || cli.json) cli.show(captured, data => [capturedLine(data)])
}

/** Progress is a line a second at most, so that it also suits a pipe or a CI log. */
export function captureWithProgress(cli: MemoryCli, logs: string[], showsProgress: boolean): Promise<Captured> {
  let shownAt = Number.NEGATIVE_INFINITY
  const progress = (done: number, total: number): void => {
    if (!showsProgress || (done < total && performance.now() - shownAt < PROGRESS_MS)) return
    shownAt = performance.now()
    cli.note(`Read ${done} of ${plural(total, 'log')}`)
  }
  return capture(cli.memory, logs, { fail: cli.fail, progress })
}

export function capturedLine({ logs, tasks, traces, repairs, skipped }: Captured): string {
  const left =
    skipped > 0 ? ` ${plural(skipped, 'task')} stayed out: learned live, forgotten, or done while tmem was off.` : ''
  return `Learned from ${plural(tasks, 'task')} in ${plural(logs, 'log')}: ${plural(traces, 'playbook')}, ${plural(repairs, 'proof')} of a repair.${left}`
}
