import { probeTraces } from '../../app/probing.ts'
import { plural } from '../../base/text.ts'
import { STATUS_WORDS } from '../../evidence/playbooks/traces.ts'
import { wrongIdsOf } from '../../evidence/standing.ts'
import type { Io, JsonOption } from '../io.ts'
import { columns, show } from '../show.ts'
import { MARK } from '../task-lines.ts'
import { withMemory } from '../with-memory.ts'

export function list(io: Io, options: JsonOption): Promise<void> {
  return withMemory(io, async memory => {
    const wrong = wrongIdsOf(memory.db)
    const traces = (await probeTraces(memory)).lines().map(line => ({ ...line, isWrong: wrong.has(line.id) }))
    show(io, options, traces, () =>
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
  })
}
