import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { type HostOptions, startHost } from './host.ts'
import type { Reply, Turn } from './model.ts'

/**
 * Starts `dsh web` on a free port. Headless DSH runs one turn only, so this is the way to several turns,
 * several repositories in one process, and resuming: prompt an old session's id in a new process.
 */
export async function startWeb(options: HostOptions) {
  const { child, model, output, closed } = await startHost('web', ['--no-open', '--port', '0'], options)

  async function until<Value>(probe: () => Promise<Value | undefined> | Value | undefined): Promise<Value> {
    while (child.exitCode === null && child.signalCode === null) {
      const value = await probe()
      if (value) return value
      await sleep(50)
    }
    throw new Error(`dsh web ended: ${output.stderr}`)
  }

  const url = await until(() => /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(output.stdout)?.[0])

  /** Calls the API that DSH's own web client uses. */
  async function call(method: string, payload: object) {
    const response = await fetch(`${url}/api/${method}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload }),
    })
    if (!response.ok) throw new Error(`${method}: ${response.status} ${await response.text()}`)
    const { result } = JSON.parse(await response.text())
    if (!result.ok) throw new Error(`${method}: ${result.error.message}`)
    return result.value
  }

  async function lastTurnEnd(sessionId: string): Promise<number> {
    const history: { events: { event: { type: string; seq: number } }[] } = await call('session.history', {
      sessionId,
      maxMessages: 2,
    })
    return history.events.findLast(({ event }) => event.type === 'turn/end')?.event.seq ?? -1
  }

  return {
    url,
    output,
    call,
    /** Starts a session in `cwd`, and resolves to its id. */
    newSession: async (cwd = options.cwd): Promise<string> => (await call('session.create', { cwd })).sessionId,
    /** Runs one turn to its end; one at a time. */
    async prompt(sessionId: string, text: string, steps: Reply[] = []): Promise<Turn> {
      const before = await lastTurnEnd(sessionId)
      model.script(steps)
      await call('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] })
      await until(async () => (await lastTurnEnd(sessionId)) > before)
      return model.turn()
    },
    /** Runs a slash command, such as `/tmem status`. */
    async command(sessionId: string, line: string): Promise<{ kind: 'success' | 'error'; text?: string }> {
      return (await call('commands/execute', { args: { agentId: sessionId, line, images: [] } })).result
    },
    /** Ends DSH in good order, so that plugins are disposed. */
    async stop(): Promise<void> {
      child.kill('SIGTERM')
      await closed
    },
  }
}
