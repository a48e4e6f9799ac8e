import { join, resolve } from 'node:path'
import { messageOf, TmemError } from '../../base/errors.ts'
import { writeIfChanged } from '../../store/files.ts'
import { REPORT, viewsFolder } from '../../store/views.ts'
import { gatherReport } from '../../ui/gather.ts'
import { renderReport } from '../../ui/render.ts'
import type { Io, JsonOption } from '../io.ts'
import { show } from '../show.ts'
import { withMemory } from '../with-memory.ts'

export function report(io: Io, options: JsonOption & { out?: string }): Promise<void> {
  return withMemory(io, async memory => {
    const page = renderReport(await gatherReport(memory))
    const path = options.out ? resolve(io.cwd, options.out) : join(viewsFolder(memory.repo), REPORT)
    try {
      writeIfChanged(path, page)
    } catch (cause) {
      throw new TmemError(`${path} cannot be written (${messageOf(cause).split(',', 1)[0]})`, undefined, { cause })
    }
    show(io, options, { path }, () => [`Wrote ${path}`])
  })
}
