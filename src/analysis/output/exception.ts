import type { Lines } from './lines.ts'
import type { RawError } from './row.ts'
import { isLibrary } from './signature.ts'

export interface Frame {
  file: string
  symbol?: string | undefined
}

/** Splits `TypeError [CODE]: text`. A class is known by its last name, which runners print with or without its module. */
export function exceptionIn(message: string): RawError | undefined {
  const match = /^(?:[\w$<>]+\.)*([A-Za-z_][\w$]*)(?: \[\w+\])?(?::(?: (.*))?)?$/.exec(message)
  return match ? { category: match[1] ?? '', message, text: match[2] ?? '' } : undefined
}

/** The same, for a message that may name no class. */
export function thrownIn(message: string, otherwise: string): RawError {
  return exceptionIn(message) ?? { category: otherwise, message, text: message }
}

/** The files and innermost function of the project's own frames, given innermost first. */
export function placeOf(frames: Frame[]): Pick<RawError, 'files' | 'symbol'> {
  const own = frames.filter(({ file }) => !isLibrary(file))
  return {
    files: own.map(({ file }) => file),
    symbol: own.find(({ symbol }) => symbol && !symbol.includes('<'))?.symbol,
  }
}

/** A frame as V8, Bun, Vitest or TAP prints it. */
export function scriptFrame(line: string): Frame | undefined {
  const match =
    /^(?:at |❯ )?(?:async |new )?(?:(\S+) (?:\[as \S+ )?)?\(?(?:file:\/\/)?([^()]+?):\d+:\d+\)?(?: \{)?$/.exec(line)
  return match ? { file: match[2] ?? '', symbol: match[1]?.split('.').at(-1) } : undefined
}

const FRAME = /^(?:(?:# +)?at .*(?::\d+\)?|\))(?: \{)?|❯ .*:\d+)$/
const NEXT_REPORT = /^(?:\w*(?:Error|Exception)(?::| \[)|error: |● |FAIL |✖ |\(fail\) |\(pass\) |⎯)/

/** The JavaScript stack under a message, which a diff or a code excerpt may precede. */
export function scriptStack(lines: Lines, from: number, reach: number, stop = NEXT_REPORT): Frame[] | undefined {
  const first = lines.near(from, reach, FRAME, stop)
  if (!first) return undefined
  const frames: Frame[] = []
  for (let at = first.line; /^(?:# +)?(?:at|❯) /.test(lines.text(at)); at++) {
    const frame = scriptFrame(lines.text(at).replace(/^# +/, ''))
    if (frame) frames.push(frame)
  }
  return frames
}
