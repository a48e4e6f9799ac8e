import { oneLine, printable } from '../base/text.ts'
import type { Log } from '../engine/worker/protocol.ts'

/** Says each cause once, on standard error: DSH's own logger prints nothing in the shipped profiles. */
export function newLog(): Log {
  const said = new Set<string>()
  return (cause, effect = '') => {
    if (!said.has(cause)) process.stderr.write(`tmem: ${oneLine(printable(`${cause} ${effect}`))}\n`)
    said.add(cause)
  }
}
