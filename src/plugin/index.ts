import { fields } from '../sessions/json.ts'
import { hintMessage } from '../sessions/message.ts'
import { serveTab, type WebContext } from './channel.ts'
import type { Context, Execution } from './host.ts'
import { newLog } from './log.ts'
import { RELAY_OPTIONS, Relay, type RelayOptions } from './relay.ts'
import { slashCommand } from './slash.ts'
import { modelTools } from './tools.ts'

export const name = 'tmem'
export const inject = ['tools']

/** Whatever goes wrong in a hook, the host's own decision stands and the turn goes on. DSH gives no `options`. */
export function apply(ctx: Context, config?: unknown, options?: Partial<RelayOptions>): void {
  const log = newLog()
  const relay = new Relay(config, log, { ...RELAY_OPTIONS, ...options })

  ctx.on('session/event', (session, event) => relay.use(session, one => one.onEvent(event), event.seq))
  ctx.on('session/disposed', session => relay.release(session))

  ctx.on('agent/pre-step', async ({ agent }, next) => {
    const decision = await next()
    if (decision.kind !== 'enter') return decision
    const hints = await relay.hints(agent.session, one => one.beforeModel(decision.messages))
    const messages = hints.map(text => hintMessage(agent.session.header.version, text))
    return hints.length > 0 ? { ...decision, messages: [...decision.messages, ...messages] } : decision
  })

  let holdsCalls = false
  ctx.on('tools/pre-execute', async (exec, next) => {
    const decision = await next()
    if (!exec.agent) return decision
    relay.use(exec.agent.session, one => {
      // Listeners run in the order of their coming. This one comes late, to run after the host has written its log.
      if (!holdsCalls) ctx.on('tools/execute', holdCall)
      holdsCalls = true
      one.onToolNearing(exec)
    })
    return decision
  })

  async function holdCall(exec: Execution, next: () => Promise<unknown>): Promise<unknown> {
    if (exec.agent) await relay.hints(exec.agent.session, one => one.beforeTool(exec))
    return next()
  }

  ctx.on('tools/post-execute', async (exec, result, next) => {
    const decision = await next()
    if (exec.agent) relay.use(exec.agent.session, one => one.afterTool(exec, result))
    return decision
  })

  if (fields(config).tools !== false) for (const tool of modelTools(relay)) ctx.tools.register(tool)
  ctx.inject(['commands'], ({ commands }) => void commands.register(slashCommand(relay)))
  ctx.inject(['connection'], own => serveTab(own as Context & WebContext, relay, log))
  ctx.effect(() => () => relay.close())
}
