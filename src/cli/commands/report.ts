import { resolve } from 'node:path'
import { snapshotOf } from '../../app/browse/snapshot.ts'
import { exportReport, saveReport } from '../../app/report-file.ts'
import { renderReport } from '../../ui/render.ts'
import type { MemoryCli } from '../io.ts'

export default async function report(cli: MemoryCli, options: { out?: string }): Promise<void> {
  const page = renderReport(await snapshotOf(cli.memory))
  const path = options.out ? exportReport(resolve(cli.cwd, options.out), page) : await saveReport(cli.memory, page)
  cli.show({ path }, () => [`Wrote ${path}`])
}
