/** Lenient views of foreign JSON: a missing or mistyped field reads as empty. */

export type Fields = Readonly<Record<string, unknown>>

const NO_FIELDS: Fields = {}

export function fields(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : NO_FIELDS
}

export function string(value: unknown): string {
  return typeof value === 'string' ? value : ''
}

export function number(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined
}

export function list(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : []
}

export function tryParse(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    return undefined
  }
}

/** The text of a message's content, which is a string or a list of blocks. */
export function textOf(content: unknown, separator = '\n'): string {
  if (typeof content === 'string') return content
  return list(content)
    .map(block => string(fields(block).text))
    .filter(Boolean)
    .join(separator)
}
