export const REDACTED = '[redacted]'

const PLACEHOLDER =
  /^(?:$|\[redacted\]|\$[A-Z_][A-Z\d_]*\b|\$[a-z_]+$|\$\d$|\$[({]|\$env:|#?\{|<|%[(\w]*[%)]|%s$|[*.…]+$)/

/** A variable, a template slot or a mask: it stands where a secret would, and is none. */
function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value)
}

/** Hides a value and keeps its quotes. */
export function hide(value: string): string {
  const quote = /^\\?["'`]/.exec(value)?.[0] ?? ''
  const closing = value.length > quote.length && value.endsWith(quote) ? quote : ''
  return isPlaceholder(value.slice(quote.length, value.length - closing.length)) ? value : quote + REDACTED + closing
}

/** A quoted string, also JSON-escaped or cut off by the line's end. */
export const QUOTED = String.raw`\\"(?:[^\\\n]|\\[^"\n])*(?:\\")?|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?`
