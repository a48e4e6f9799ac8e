import { setTimeout as sleep } from 'node:timers/promises'
import { readOutput } from '../analysis/output/read.ts'
import { learn } from '../engine.ts'
import type { Task } from '../learn/tasks.ts'
import type { Memory } from '../memory.ts'

const COMMAND_START_MS = 30
/** V8 compiles a pattern once for plain text and once for wide, each when it has been used before. */
const SAMPLES = ['a\nb', '✔\n✖']

let hasRehearsed = false

/**
 * A process's first learning loads the parser and compiles the rules. That is done once, while the host waits for
 * the command after an edit, and not as the turn ends, when headless DSH is waiting to exit.
 */
export function rehearse(task: Task | undefined, memory: Memory): Promise<unknown> | undefined {
  if (hasRehearsed || !task?.deeds.at(-1)?.acts.some(act => act.is === 'change')) return undefined
  hasRehearsed = true
  return sleep(COMMAND_START_MS).then(() => {
    for (const sample of SAMPLES) readOutput(sample)
    return learn(task, memory)
  })
}
