/** What the host can ask of the worker besides hints. All of this runs in the worker, and loads on first use. */

import type { MessagePort } from 'node:worker_threads'
import { TmemError } from '../base/errors.ts'
import { type RequestContext, type Requests, serve } from '../engine/worker/serve.ts'
import { asText } from '../memories/wording.ts'
import { explain, sentenceOf } from '../store/explain.ts'
import { isOff } from '../store/off.ts'
import type { Reply } from '../ui/channel.ts'
import type { CommandResult } from './host.ts'

const ANSWERS = {
  async tool(context: RequestContext, { name, args }: { name: string; args: unknown }): Promise<string> {
    try {
      if (isOff(await context.repo())) throw new TmemError('tmem is off in this repository')
      const { answerTool } = await import('../app/find/tools.ts')
      return asText(await context.withMemory(memory => answerTool(memory, context.cwd, name, args)))
    } catch (error) {
      return asText(`${name}: ${explain(error)}`)
    }
  },

  async command({ cwd }: RequestContext, argv: string[]): Promise<CommandResult> {
    const lines: string[] = []
    let kind: CommandResult['kind'] = 'success'
    const say = (text: string): void => void lines.push(text)
    const fail = (text: string): void => {
      kind = 'error'
      say(text)
    }
    await (await import('../cli/program.ts')).runCommand(argv, { cwd, out: say, note: say, fail })
    return { kind, text: lines.join('\n') }
  },
} satisfies Requests

type Tab = (context: RequestContext, request: unknown) => Promise<Reply>
export type AllRequests = typeof ANSWERS & { tab: Tab }

export function serveOn(port: MessagePort): void {
  let server: Promise<(context: RequestContext, request: unknown) => Promise<unknown>> | undefined
  const tab: Tab = async (context, request) => {
    server ??= import('../app/browse/requests.ts').then(({ tabServer }) => tabServer())
    return (await server)(context, request).then(
      answer => ({ answer }),
      error => ({ problem: sentenceOf(error) }),
    )
  }
  serve(port, { ...ANSWERS, tab }, async (memory, listener) =>
    (await import('../app/capture.ts')).rebuild(memory, listener),
  )
}
