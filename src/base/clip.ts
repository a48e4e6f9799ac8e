/** These need nothing of Node, so the browser's code may use them too. */

/** At most `max` UTF-16 units, with an ellipsis where it was cut and never half a character. */
export function clip(text: string, max: number): string {
  if (text.length <= max) return text
  return `${text.slice(0, Math.max(0, max - 1)).replace(/[\uD800-\uDBFF]$/, '')}…`
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim()
}
