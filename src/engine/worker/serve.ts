import { setTimeout as sleep } from 'node:timers/promises'
import type { MessagePort } from 'node:worker_threads'
import type { Repo } from '../../git/git.ts'
import { explain } from '../../store/explain.ts'
import type { HintRecord } from '../../store/telemetry.ts'
import { type Config, configOf } from '../config.ts'
import type { Memory } from '../memory.ts'
import { Memories, type Rebuild } from './memories.ts'
import type { FromWorker, Log, Question, ToWorker } from './protocol.ts'
import { Sessions } from './sessions.ts'

export interface RequestContext {
  sessionId: string
  /** The folder that the session works in now. */
  cwd: string
  config: Config
  repo(): Promise<Repo>
  /** Runs after all that was sent to the memory before it. */
  withMemory<Result>(work: (memory: Memory) => Result | Promise<Result>): Promise<Result>
  /** The hints of the session's open task, as they stand and not yet redacted. None where it is not open here. */
  openHints(): HintRecord[]
}

/** By name. Each runs once what the session has done so far is stored. Its input and result must be plain data. */
export type Requests = Record<string, (context: RequestContext, input: never) => Promise<unknown>>

/** The worker's side of the protocol. */
export function serve(port: MessagePort, requests: Requests, rebuild: Rebuild): void {
  const tell = (message: FromWorker): void => port.postMessage(message)
  const log: Log = (cause, effect) => tell({ type: 'log', cause, effect })
  const memories = new Memories(log, rebuild)
  let sessions: Sessions

  async function answer(question: Question, id: number): Promise<unknown> {
    if (question.type === 'close') {
      const stored = sessions.close().then(() => memories.rebuilt())
      const isWhole = await Promise.race([stored.then(() => true), sleep(question.withinMs, false, { ref: false })])
      memories.stop()
      // Closing waits for the disk, and the host need not.
      setImmediate(() => memories.close())
      return isWhole
    }
    if (question.type !== 'request') return sessions.answer(question, id)
    const { about, name, input } = question
    await sessions.written()
    const live = sessions.find(about.id)
    const cwd = live?.cwd ?? about.cwd ?? process.cwd()
    const repo = (): Promise<Repo> => memories.repoOf(cwd)
    const context: RequestContext = {
      sessionId: about.id,
      cwd,
      config: sessions.config,
      repo,
      withMemory: async work => memories.use(await repo(), work),
      openHints: () => live?.hints ?? [],
    }
    return requests[name]?.(context, input as never)
  }

  function hear(message: ToWorker): void {
    if (message.type === 'configure') sessions = new Sessions(configOf(message.config, log), memories, tell)
    else if (message.type === 'preload') memories.preload(message.cwd).catch(() => {})
    else if (!('id' in message)) sessions.hear(message)
    else {
      const { id } = message
      answer(message, id)
        .then(value => tell({ type: 'answer', id, value }))
        .catch(error => tell({ type: 'refusal', id, reason: explain(error) }))
    }
  }

  port.on('message', (batch: ToWorker[]) => batch.forEach(hear))
}
