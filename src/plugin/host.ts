/** The parts of DSH's plugin API that tmem uses. Nothing is imported from DSH, so one build serves every version. */

import type { HostHeader } from '../engine/worker/protocol.ts'

export interface HostEvent {
  type: string
  seq?: number
}

export interface HostSession {
  header: HostHeader
  /** How many events it has. */
  seq?: number
  /** Older hosts. */
  events?: readonly unknown[]
  /** Newer hosts, which mean to drop it. */
  snapshotEvents?(): readonly unknown[]
}

export interface Agent {
  session: HostSession
}

export type StepDecision = { kind: 'reject' } | { kind: 'enter'; messages: unknown[] }

export interface Execution {
  callId: string
  name: string
  arguments?: unknown
  agent?: Agent
}

export interface Tool {
  name: string
  description: string
  parameters: object
  output: { schema: object; render(args: unknown, value: string): { type: 'text'; text: string }[] }
  execute(args: unknown, exec: Execution): Promise<string>
}

export interface CommandResult {
  kind: 'success' | 'error'
  text: string
}

export interface SlashCommand {
  name: string
  description: string
  input: { hint: string }
  handler(call: { agent: Agent; rawInput: string }): Promise<CommandResult>
}

export interface Context {
  on(hook: 'session/event', listener: (session: HostSession, event: HostEvent) => void): void
  on(hook: 'session/disposed', listener: (session: HostSession) => void): void
  on(
    hook: 'agent/pre-step',
    listener: (payload: { agent: Agent }, next: () => Promise<StepDecision>) => Promise<StepDecision>,
  ): void
  on(
    hook: 'tools/pre-execute' | 'tools/execute',
    listener: (exec: Execution, next: () => Promise<unknown>) => Promise<unknown>,
  ): void
  on(
    hook: 'tools/post-execute',
    listener: (exec: Execution, result: unknown, next: () => Promise<unknown>) => Promise<unknown>,
  ): void
  effect(start: () => () => Promise<void>): void
  inject(services: string[], use: (ctx: Context) => void): void
  tools: { register(tool: Tool): void }
  commands: { register(command: SlashCommand): void }
}
