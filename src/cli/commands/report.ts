import { resolve } from 'node:path'
import { snapshotOf } from '../../app/browse/snapshot.ts'
import { exportReport, saveReport } from '../../app/report-file.ts'
import { renderReport } from '../../ui/render.ts'
import type { Io, JsonOption } from '../io.ts'
import { show } from '../show.ts'
import { withMemory } from '../with-memory.ts'

export function report(io: Io, options: JsonOption & { out?: string }): Promise<void> {
  return withMemory(io, async memory => {
    const page = renderReport(await snapshotOf(memory))
    const path = options.out ? exportReport(resolve(io.cwd, options.out), page) : await saveReport(memory, page)
    show(io, options, { path }, () => [`Wrote ${path}`])
  })
}
