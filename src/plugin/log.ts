import { oneLine, printable } from '../base/text.ts'

export type Log = (cause: string, effect?: string) => void

/** Says each cause once, on standard error: DSH's own logger prints nothing in the shipped profiles. */
export function newLog(): Log {
  const said = new Set<string>()
  return (cause, effect = '') => {
    if (!said.has(cause)) process.stderr.write(`tmem: ${oneLine(printable(`${cause} ${effect}`))}\n`)
    said.add(cause)
  }
}
