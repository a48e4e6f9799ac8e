import type { Step, StepBase } from '../types.ts'

/** What a trajectory holds, whichever harness wrote it. */
export interface Run {
  task: string
  root: string
  steps: Step[]
  /** What the model said as it submitted its work. */
  closing: string
}

/** Where SWE-bench's images keep the repository. */
export const DEFAULT_ROOT = '/testbed'

export function stepBase(n: number, tool: string, cwd: string, output: string): StepBase {
  return { type: 'step', n, callId: `step-${n}`, time: 0, tool, cwd, output }
}

/** The text from the first `open` to the last `close`. */
export function between(text: string, open: string, close: string): string | undefined {
  const start = text.indexOf(open)
  const end = text.lastIndexOf(close)
  return start >= 0 && end >= start + open.length ? text.slice(start + open.length, end) : undefined
}
