import { probeTraces } from '../../app/probing.ts'
import { plural } from '../../base/text.ts'
import { STATUS_WORDS } from '../../evidence/playbooks/traces.ts'
import { wrongIdsOf } from '../../evidence/standing.ts'
import { columns, type MemoryCli } from '../io.ts'
import { MARK } from '../task-lines.ts'

export default async function list(cli: MemoryCli): Promise<void> {
  const wrong = wrongIdsOf(cli.memory.db)
  const traces = (await probeTraces(cli.memory)).lines().map(line => ({ ...line, isWrong: wrong.has(line.id) }))
  cli.show(traces, () =>
    traces.length === 0
      ? ['No playbooks yet. A verified change with a repair, or across several files, becomes one.']
      : columns(
          traces.map(({ id, status, mergeCount, files, intent, isWrong }) => [
            id,
            STATUS_WORDS[status],
            `×${mergeCount}`,
            plural(files.length, 'file'),
            isWrong ? `${MARK} ${intent}` : intent,
          ]),
        ),
  )
}
