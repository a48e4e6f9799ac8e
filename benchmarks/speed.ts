// Measures each speed target as a ratio within this run. Name rows to run only those; `capture` needs a folder of logs.
import { statSync } from 'node:fs'
import { availableParallelism, cpus } from 'node:os'
import { resolve } from 'node:path'
import { captureLogs } from './speed/capture.ts'
import { cochangeIndex } from './speed/cochange-index.ts'
import { dirtyTree } from './speed/dirty-tree.ts'
import { afterPull, codemod, largeFiles } from './speed/heavy-turns.ts'
import { largeLog } from './speed/large-log.ts'
import { cliLookups, cliOverviews, repairLookup } from './speed/lookups.ts'
import { type Filled, fillMemory } from './speed/memories.ts'
import { quietEvents } from './speed/quiet-events.ts'
import { afterKill, realTask } from './speed/real-task.ts'
import { largeReport } from './speed/report.ts'
import type { Row } from './speed/row.ts'

let filled: Promise<Filled> | undefined
const large = (): Promise<Filled> => (filled ??= fillMemory(10_000))

const ROWS: Record<string, () => Promise<Row | Row[]>> = {
  quiet: quietEvents,
  capture: () => captureLogs(resolve(folder)),
  'large-log': largeLog,
  cochange: cochangeIndex,
  repair: async () => repairLookup(await large(), await fillMemory(1000)),
  lookup: async () => cliLookups(await large()),
  status: async () => cliOverviews(await large()),
  task: async () => realTask(await large()),
  kill: async () => afterKill(await large()),
  pull: afterPull,
  'large-files': largeFiles,
  codemod,
  report: largeReport,
  'dirty-tree': dirtyTree,
}

const isRow = (name: string): boolean => Object.hasOwn(ROWS, name)
const named = process.argv.slice(2).filter(isRow)
const [folder, ...others] = process.argv.slice(2).filter(name => !isRow(name))
const unknown = folder && !statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? folder : others[0]
if (unknown) {
  console.error(`"${unknown}" is no row. Use ${Object.keys(ROWS).join(', ')}, and one folder of logs for capture.`)
  process.exit(1)
}

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}`)
for (const name of named.length > 0 ? named : Object.keys(ROWS)) {
  if (name === 'capture' && !folder) {
    console.log('skipped capture: it takes a folder of sessions, as in "./dev bench capture <folder>"')
    if (named.length > 0) process.exitCode = 1
    continue
  }
  for (const { work, ratio, target, detail, fault } of [await ROWS[name]()].flat()) {
    const holds = ratio <= (target ?? ratio) && !fault
    if (!holds) process.exitCode = 1
    const verdict = !holds ? 'MISSED' : target ? 'holds ' : '      '
    console.log(`${verdict}  ${work}: ${ratio.toFixed(2)} (${target ? `at most ${target}` : 'no target'})`)
    console.log(`        ${[detail, fault ?? []].flat().join('; ')}`)
  }
}
