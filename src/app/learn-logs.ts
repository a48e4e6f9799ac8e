import { availableParallelism } from 'node:os'
import { extname } from 'node:path'
import { isMainThread, Worker } from 'node:worker_threads'
import { messageOf } from '../base/errors.ts'
import { tasksIn } from '../engine/feed-log.ts'
import type { Memory } from '../engine/memory.ts'
import { learnAll } from '../engine/save.ts'
import { sqliteCode } from '../store/db.ts'
import { formerRoots } from '../store/former-roots.ts'
import { fromPlain, type LearnedTask, type PlainTask } from '../store/tasks.ts'

/** A log gives its tasks, and then its end. The tasks before a fault are kept. */
export type Reading<Task = LearnedTask> = { is: 'task'; task: Task | undefined } | { is: 'end'; fault?: string }

/** A thread takes about as long to warm up as this many logs take to learn. */
const LOGS_A_THREAD = 30
const MOST_THREADS = 4

/** The readings of all logs, in their order. Other threads learn ahead: each takes the next log that none has taken. */
export async function* readingsOfAll(memory: Memory, logs: string[]): AsyncGenerator<Reading> {
  const next = new Int32Array(new SharedArrayBuffer(4))
  const ahead = new Map<number, Reading[]>()
  let arrival = Promise.withResolvers<void>()
  let failure: unknown
  const count = isMainThread ? Math.min(availableParallelism(), MOST_THREADS, logs.length / LOGS_A_THREAD) : 1
  const roots = formerRoots(memory.repo)
    .map(({ root }) => root)
    .sort()
  const workerData = { root: memory.repo.root, commonDir: memory.repo.commonDir, logs, roots, next }
  const threads = Array.from({ length: count - 1 }, () =>
    new Worker(new URL(`./learner${extname(import.meta.url)}`, import.meta.url), { workerData })
      .on('message', ([at, json]: [number, string]) => {
        const readings: Reading<PlainTask>[] = JSON.parse(json)
        ahead.set(
          at,
          readings.map(one => (one.is === 'task' ? { ...one, task: one.task && fromPlain(memory.db, one.task) } : one)),
        )
        arrival.resolve()
      })
      .on('error', error => {
        failure = error
        arrival.resolve()
      }),
  )
  try {
    for (let at = 0; at < logs.length; at++) {
      while (!ahead.has(at)) {
        if (failure) throw failure
        memory.repo.signal?.throwIfAborted()
        const own = Atomics.add(next, 0, 1)
        const log = logs[own]
        if (log === undefined) {
          await arrival.promise
          arrival = Promise.withResolvers()
        } else if (own === at) {
          // Its turn has come, so a log of any length need not be held.
          yield* readingsOf(memory, log, roots)
          ahead.set(at, [])
        } else ahead.set(own, await Array.fromAsync(readingsOf(memory, log, roots)))
      }
      yield* ahead.get(at) ?? []
      ahead.delete(at)
    }
  } finally {
    await Promise.all(threads.map(thread => thread.terminate()))
  }
}

export async function* readingsOf(memory: Memory, log: string, roots: string[]): AsyncGenerator<Reading> {
  try {
    for await (const task of tasksIn(log, undefined, memory.db, roots))
      yield { is: 'task', task: (await learnAll(memory, [task], false))[0] }
    yield { is: 'end' }
  } catch (error) {
    // A fault of the store is no fault of this log, and the next would fare no better.
    if (sqliteCode(error) !== undefined) throw error
    yield { is: 'end', fault: messageOf(error).includes(log) ? messageOf(error) : `${log}: ${messageOf(error)}` }
  }
}
