import { readFileSync, realpathSync, statSync } from 'node:fs'
import { messageOf, TmemError } from '../base/errors.ts'
import type { Memory } from '../engine/memory.ts'
import { writeViews } from '../engine/views.ts'
import { writeIfChanged } from '../store/files.ts'
import { linkViews } from '../store/links.ts'
import { isReport, reportPath } from '../store/views.ts'

/** Writes the report into the private folder, and returns its path. It holds prompts, so no link leads to it. */
export async function saveReport(memory: Memory, page: string): Promise<string> {
  const path = reportPath(memory.store)
  writeIfChanged(path, page)
  await writeViews(memory, true)
  await linkViews(memory.store, memory.repo)
  return path
}

/** Only an earlier report, or an empty file, is overwritten. */
export function exportReport(path: string, page: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false })
    if (stats && !(stats.isFile() && (stats.size === 0 || isReport(readFileSync(path, 'latin1')))))
      throw new TmemError(`${path} is not a tmem report, and is left as it is`, 'Name another file')
    writeIfChanged(stats ? realpathSync(path) : path, page)
    return path
  } catch (cause) {
    if (cause instanceof TmemError) throw cause
    throw new TmemError(`${path} cannot be written (${messageOf(cause).split(',', 1)[0]})`, undefined, { cause })
  }
}
