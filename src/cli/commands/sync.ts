import { sync } from '../../app/sync.ts'
import { plural } from '../../base/text.ts'
import type { Io, JsonOption } from '../io.ts'
import { columns, show } from '../show.ts'
import { withMemory } from '../with-memory.ts'

export function syncTraces(io: Io, options: JsonOption & { quiet?: boolean }): Promise<void> {
  return withMemory(io, async memory => {
    const traces = await sync(memory)
    await memory.updateHistory()
    if (options.quiet) return
    const drifted = traces.filter(({ status }) => status !== 'L0')
    const data = traces.map(({ id, status, reasons, guardFailStreak }) => ({ id, status, reasons, guardFailStreak }))
    show(io, options, data, () => [
      `Probed ${plural(traces.length, 'trace')}: ${traces.length - drifted.length} unchanged, ${drifted.length} stepped down. .tmem/ is up to date.`,
      ...columns(drifted.map(({ id, status, reasons }) => [id, status, reasons.join('; ')])),
    ])
  })
}
