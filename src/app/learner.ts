/** A thread that learns from logs for `readingsOfAll`. It stores nothing. */

import { parentPort, workerData } from 'node:worker_threads'
import { Memory } from '../engine/memory.ts'
import { readingsOf } from './learn-logs.ts'

const { root, commonDir, logs, next } = workerData
const memory = await Memory.open({ root, commonDir }, { patienceMs: 30_000, note() {} })
for (let at = Atomics.add(next, 0, 1); at < logs.length; at = Atomics.add(next, 0, 1)) {
  const readings = await Array.fromAsync(readingsOf(memory, logs[at]))
  // A record's type has functions, so only its name can be sent.
  for (const one of readings)
    for (const entry of (one.is === 'task' && one.task?.entries) || [])
      Object.assign(entry, { type: { name: entry.type.name } })
  parentPort?.postMessage([at, JSON.stringify(readings)])
}
memory.close()
