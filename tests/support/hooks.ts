/** A hand-built DSH context, for hosts that do not install here and for watching single hooks. */

import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { MessageChannel } from 'node:worker_threads'
import { serveOn } from '../../src/plugin/requests.ts'
import { eventsOf } from './logs.ts'

/** A call of logs.ts with what it does on disk. `run` may return the same call with its real result. */
export const doing = (call, run) => ({ ...call, run })
/** A call of logs.ts, with something that happens just before it. */
export const after = (meanwhile, call) => ({ ...call, meanwhile })

const ENTERS_A_STEP = new Set(['user', 'tool-jobs', 'agent-message'])

const plainly = (_hook, fire) => fire()

/** The worker's code behind its real protocol, but on this thread, which has loaded it already. */
export function sameThread() {
  const { port1, port2 } = new MessageChannel()
  serveOn(port2)
  port2.unref()
  return Object.assign(port1, { terminate: () => port1.close() })
}

/** Resolves once a running turn's draft holds the text. */
export async function draftWith({ commonDir }, text) {
  const folder = join(commonDir, 'tmem/running')
  const holdsIt = name => name.endsWith('.json') && readFileSync(join(folder, name), 'utf8').includes(text)
  while (!readdirSync(folder).some(holdsIt)) await sleep(20)
}

/** For `relay`: the worker thread that DSH gets. */
export const realThread = { start: undefined }

/** A busy machine must not cost a test its hints, and the folder that the tests run in is not theirs. */
const PATIENT = { start: sameThread, deadlineMs: 100_000, closeMs: 100_000, preloads: false }

/**
 * Applies the plugin. `around({ name, tool, isFirst }, fire)` wraps every hook: `tool` is the tool that it
 * concerns, and `isFirst` marks a turn's first `agent/pre-step`. `relay` are the options for its worker.
 */
export function hostFor(apply, { config = undefined, around = plainly, relay = {} } = {}) {
  const listeners = new Map()
  const disposers = []
  const tools = new Map()
  const commands = new Map()
  const ctx = {
    on: (name, listener) => listeners.set(name, listener),
    effect: start => disposers.push(start()),
    inject: (services, use) => services.every(name => name in ctx) && use(ctx),
    tools: { register: tool => tools.set(tool.name, tool) },
    commands: { register: command => commands.set(command.name, command) },
  }
  apply(ctx, config, { ...PATIENT, ...relay })
  const fire = (hook, ...args) => around(hook, () => listeners.get(hook.name)?.(...args))

  /**
   * `options` are those of `eventsOf`; `earlier` is a script that another process played, as for a resumed session.
   * With `hasHistory: false` the session does not hand out its events.
   */
  function open(options, earlier = []) {
    const script = [...earlier]
    const { header, events: logged } = eventsOf(options, script)
    const session = {
      header,
      get seq() {
        return logged.length
      },
      ...(options.hasHistory !== false && { snapshotEvents: () => [...logged] }),
    }
    const agent = { session }
    let isFirst = true

    /** Plays more of the session, and resolves to tmem's messages, each with the number of calls before it. */
    async function play(lines) {
      const calls = lines.flatMap((line, i) => (line.act === 'call' ? [script.length + i] : []))
      script.push(...lines)
      let { events, hooks } = eventsOf(options, script)
      const given = []
      let n = 0
      const hear = messages => given.push(...messages.map(message => ({ n, message, ...message.content[0] })))

      async function preStep(messages) {
        const next = async () => ({ kind: 'enter', messages })
        const decision = await fire({ name: 'agent/pre-step', isFirst }, { agent, messages }, next)
        isFirst = false
        hear(decision.messages.slice(messages.length))
      }
      async function execute(seq) {
        const at = calls[n++]
        const exec = { ...hooks.get(seq).exec, agent }
        await script[at].meanwhile?.()
        await fire({ name: 'tools/pre-execute', tool: exec.name }, exec, async () => ({ kind: 'allow' }))
        await fire({ name: 'tools/execute', tool: exec.name }, exec, async () => {})
        const real = await script[at].run?.()
        if (real?.act === 'call') {
          script[at] = real
          ;({ events, hooks } = eventsOf(options, script))
        }
        const hook = { name: 'tools/post-execute', tool: exec.name }
        await fire(hook, exec, hooks.get(seq).result, async () => ({ kind: 'accept' }))
      }

      for (let seq = logged.length; seq < events.length; seq++) {
        const { type, data } = events[seq]
        if (type === 'turn/start') isFirst = true
        if (type === 'user/message' && ENTERS_A_STEP.has(data.source.kind)) await preStep([data])
        if (type === 'tool/result') await execute(seq)
        logged.push(events[seq])
        await fire({ name: 'session/event', type }, session, events[seq])
        if (type === 'tool/result')
          await fire({ name: 'session/event', type: 'step/end' }, session, { type: 'step/end' })
        if (type === 'tool/result' || type === 'compaction/end') await preStep([])
      }
      return given
    }

    return {
      play,
      /** All that was played, with the real results, for `writeLog`. */
      script,
      callTool: (name, args) => tools.get(name).execute(args, { callId: name, name, agent }),
      command: rawInput => commands.get('tmem').handler({ agent, rawInput }),
    }
  }

  /** Ends the host, which waits for what the plugin is still writing. */
  const close = () => Promise.all(disposers.map(dispose => dispose()))
  return { open, tools, close }
}
