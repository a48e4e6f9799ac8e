// Measures each speed target as a ratio within this run. Name rows to run only those.
import { availableParallelism, cpus } from 'node:os'
import { captureLogs } from './speed/capture.ts'
import { cochangeIndex } from './speed/cochange-index.ts'
import { largeLog } from './speed/large-log.ts'
import { cliLookup, repairLookup } from './speed/lookups.ts'
import { type Filled, fillMemory } from './speed/memories.ts'
import { quietEvents } from './speed/quiet-events.ts'
import { realTask } from './speed/real-task.ts'
import type { Row } from './speed/row.ts'

let filled: Promise<Filled> | undefined
const large = (): Promise<Filled> => (filled ??= fillMemory(10_000))

const ROWS: Record<string, () => Promise<Row>> = {
  quiet: quietEvents,
  capture: captureLogs,
  'large-log': largeLog,
  cochange: cochangeIndex,
  repair: async () => repairLookup(await large(), await fillMemory(1000)),
  lookup: async () => cliLookup(await large()),
  task: async () => realTask(await large()),
}

const named = process.argv.slice(2)
const unknown = named.find(name => !Object.hasOwn(ROWS, name))
if (unknown) {
  console.error(`There is no row "${unknown}". Use ${Object.keys(ROWS).join(', ')}.`)
  process.exit(1)
}

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}`)
for (const name of named.length > 0 ? named : Object.keys(ROWS)) {
  const { work, ratio, target, detail, fault } = await ROWS[name]()
  const holds = ratio <= target && !fault
  if (!holds) process.exitCode = 1
  console.log(`${holds ? 'holds ' : 'MISSED'}  ${work}: ${ratio.toFixed(2)} (at most ${target})`)
  console.log(`        ${[detail, fault ?? []].flat().join('; ')}`)
}
