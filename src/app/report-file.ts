import { readFileSync, realpathSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf, TmemError } from '../base/errors.ts'
import type { Memory } from '../engine/memory.ts'
import { writeViews } from '../engine/views.ts'
import { writeIfChanged } from '../store/files.ts'
import { linkViews } from '../store/links.ts'
import { isReport, REPORT, viewsFolder } from '../store/views.ts'

/** Writes the report among the views, and returns the path to open: its link, where it could have one. */
export async function saveReport(memory: Memory, page: string): Promise<string> {
  const { store, repo } = memory
  await writeViews(memory, true)
  const path = join(viewsFolder(store), REPORT)
  writeIfChanged(path, page)
  return (await linkViews(store, repo)).includes(REPORT) ? path : join(repo.root, '.tmem', REPORT)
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
