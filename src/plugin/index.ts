import { configOf } from '../engine/config.ts'
import type { Hint } from '../memories/kind.ts'
import { hintMessage } from '../sessions/message.ts'
import type { Agent, Context } from './host.ts'
import { newLog } from './log.ts'
import { Sessions } from './sessions.ts'
import { slashCommand } from './slash.ts'
import { modelTools } from './tools.ts'

export const name = 'tmem'
export const inject = ['tools']

/** Whatever goes wrong in a hook, the host's own decision stands and the turn goes on. */
export function apply(ctx: Context, given?: unknown): void {
  const log = newLog()
  const config = configOf(given, log)
  const sessions = new Sessions(config, log)

  ctx.on('session/event', (session, event) => void sessions.use(session, live => live.onEvent(event), event.seq))
  ctx.on('session/disposed', session => sessions.release(session))

  ctx.on('agent/pre-step', async ({ agent }, next) => {
    const decision = await next()
    if (decision.kind !== 'enter') return decision
    const hints = await sessions.use(agent.session, live => live.beforeModel(decision.messages))
    return hints?.length ? { ...decision, messages: [...decision.messages, ...messagesFor(agent, hints)] } : decision
  })

  ctx.on('tools/pre-execute', async (exec, next) => {
    const decision = await next()
    if (exec.agent) await sessions.use(exec.agent.session, live => live.beforeTool(exec))
    return decision
  })

  ctx.on('tools/post-execute', async (exec, result, next) => {
    const decision = await next()
    const hints = exec.agent && (await sessions.use(exec.agent.session, live => live.afterTool(exec, result)))
    if (!exec.agent || !hints?.length) return decision
    return {
      ...decision,
      additionalContexts: [...(decision.additionalContexts ?? []), ...messagesFor(exec.agent, hints)],
    }
  })

  if (config.tools) for (const tool of modelTools(sessions)) ctx.tools.register(tool)
  ctx.inject(['commands'], ({ commands }) => void commands.register(slashCommand(sessions)))
  ctx.effect(() => () => sessions.close())
}

function messagesFor({ session }: Agent, hints: Hint[]): unknown[] {
  return hints.map(hint => hintMessage(session.header.version, hint.text))
}
