export const REDACTED = '[redacted]'

const PLACEHOLDER =
  /^(?:$|\[redacted\]|\$[A-Z_][A-Z\d_]*\b|\$[a-z_]+$|\$\d$|\$[({]|\$env:|#?\{|<|%[(\w]*[%)]|%s$|[*.…]+$|(?:[a-z]{2,4}[-_])?(?:\.{3}|…|x{3,})$)/

const CLOSING_QUOTES: Record<string, string> = { '“': '”', '「': '」', '‘': '’' }

/** A variable, a template slot or a mask: it stands where a secret would, and is none. */
export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value)
}

/** Hides a value and keeps its quotes. */
export function hide(value: string): string {
  const quote = /^\\?["'`“「‘]/.exec(value)?.[0] ?? ''
  const pair = CLOSING_QUOTES[quote] ?? quote
  const closing = value.length > quote.length && value.endsWith(pair) ? pair : ''
  return isPlaceholder(value.slice(quote.length, value.length - closing.length)) ? value : quote + REDACTED + closing
}

/** A quoted string, also JSON-escaped or cut off by the line's end. */
export const QUOTED = String.raw`\\"(?:[^\\\n]|\\[^"\n])*(?:\\")?|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?`
