import { posix, win32 } from 'node:path'
import { type Fields, fields, list, string, textOf, tryParse } from '../json.ts'
import type { ShellEnd, StepBase } from '../types.ts'

export interface Call {
  n: number
  callId: string
  time: number
  tool: string
  args: Fields
  /** The arguments as the model wrote them, where the log keeps that. */
  rawArgs: string
  /** The session's folder when the call was made. */
  cwd: string
  /** The host's own record of how the process ended. */
  settled?: ShellEnd | undefined
}

export interface Result {
  text: string
  isError: boolean
  errorCode: string
  meta: Fields
  /** The tool's structured result, which only a live hook sees. */
  value?: unknown
}

/** A call's arguments are an object, or the model's own text, which may not parse. */
export function argumentsOf(given: unknown): Pick<Call, 'args' | 'rawArgs'> {
  return { args: fields(typeof given === 'string' ? tryParse(given) : given), rawArgs: string(given) }
}

/** Reads a logged result, whether wrapped, flat or bare, or a live hook's. */
export function resultOf(data: Fields): Result {
  const message = fields(data.message ?? data)
  const first = fields(list(message.content)[0])
  const body = first.type === 'tool-result' ? first : message
  const error = fields(data.error)
  return {
    text: textOf(body.content),
    isError: body.isError === true || Boolean(data.error),
    errorCode: string(error.code ?? fields(error.info).code),
    meta: fields(data.meta),
    value: data.value,
  }
}

export function stepBase({ n, callId, time, tool, cwd }: Call, output: string): StepBase {
  return { type: 'step', n, callId, time, tool, cwd, output }
}

/** Resolves by the rules of the machine that ran the session, which may not be this one. */
export function folderIn(cwd: string, folder: string): string {
  if (!folder) return cwd
  const path = /^(?:[a-z]:|\\\\)/i.test(cwd) ? win32 : posix
  if (path.isAbsolute(cwd)) return path.resolve(cwd, folder)
  return path.isAbsolute(folder) ? folder : path.join(cwd, folder)
}
