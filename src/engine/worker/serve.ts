import { setTimeout as sleep } from 'node:timers/promises'
import type { MessagePort } from 'node:worker_threads'
import type { Repo } from '../../git/git.ts'
import { explain } from '../../store/explain.ts'
import type { HintRecord } from '../../store/telemetry.ts'
import { type Config, configOf, DEFAULT_CONFIG } from '../config.ts'
import type { Memory } from '../memory.ts'
import { Inbox } from './inbox.ts'
import { LiveSession } from './live-session.ts'
import { Memories, type Rebuild } from './memories.ts'
import { Preloader } from './preload.ts'
import type { FromWorker, Log, Question, ToWorker } from './protocol.ts'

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
  const preloader = new Preloader()
  const inboxes = new Map<string, Inbox>()
  const background = new Set<Promise<unknown>>()
  let config = DEFAULT_CONFIG

  function track(work: Promise<unknown>): void {
    const tracked = work.finally(() => background.delete(tracked))
    background.add(tracked)
  }

  /** Resolves once all that the sessions have been sent is handled, and what it teaches is stored. */
  async function written(): Promise<void> {
    await Promise.all(inboxes.values().map(({ queue }) => queue))
    await Promise.all(background)
  }

  function release(session: string): void {
    const inbox = inboxes.get(session)
    if (inbox) track(inbox.hear({ type: 'release', session }))
    inboxes.delete(session)
  }

  async function close(): Promise<true> {
    for (const session of inboxes.keys()) release(session)
    while (background.size > 0) await written()
    await memories.rebuilt()
    return true
  }

  async function answer(question: Question & { id: number }): Promise<unknown> {
    if (question.type === 'close') {
      const isWhole = await Promise.race([close(), sleep(question.withinMs, false, { ref: false })])
      memories.stop()
      // Closing waits for the disk, and the host need not.
      setImmediate(() => memories.close())
      return isWhole
    }
    if (question.type !== 'request') return inboxes.get(question.session)?.answer(question)
    const { about, name, input } = question
    await written()
    const live = inboxes.get(about.id)?.live
    const cwd = live?.place.folder ?? about.cwd ?? process.cwd()
    const repo = (): Promise<Repo> => memories.repoOf(cwd)
    const context: RequestContext = {
      sessionId: about.id,
      cwd,
      config,
      repo,
      withMemory: async work => memories.use(await repo(), work),
      openHints: () => live?.hints ?? [],
    }
    return requests[name]?.(context, input as never)
  }

  function hear(message: ToWorker): void {
    if (message.type === 'start') {
      config = configOf(message.config, log)
      if (message.preloads) memories.preload().catch(() => {})
    } else if ('id' in message) {
      answer(message)
        .then(value => tell({ type: 'answer', id: message.id, value }))
        .catch(error => tell({ type: 'refusal', id: message.id, reason: explain(error) }))
    } else {
      if (message.type === 'open' || message.type === 'release') release(message.session)
      if (message.type === 'open')
        inboxes.set(
          message.session,
          new Inbox(new LiveSession(message.header, { config, memories, preloader, track, tell })),
        )
      void inboxes.get(message.session)?.hear(message)
    }
  }

  port.on('message', (batch: ToWorker[]) => batch.forEach(hear))
}
