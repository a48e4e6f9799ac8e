/** A thread that learns from logs for `readingsOfAll`. It stores nothing. */

import { parentPort, workerData } from 'node:worker_threads'
import { Memory } from '../engine/memory.ts'
import { asPlain } from '../store/tasks.ts'
import { readingsOf } from './learn-logs.ts'

const { root, commonDir, logs, roots, next } = workerData
const memory = await Memory.open({ root, commonDir }, { patienceMs: 30_000, note() {} })
for (let at = Atomics.add(next, 0, 1); at < logs.length; at = Atomics.add(next, 0, 1)) {
  const readings = await Array.fromAsync(readingsOf(memory, logs[at], roots), one =>
    one.is === 'task' ? { ...one, task: one.task && asPlain(one.task) } : one,
  )
  parentPort?.postMessage([at, JSON.stringify(readings)])
}
memory.close()
