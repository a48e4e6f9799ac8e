/** The names in a table's row, which commas part. */
export const list = (row: string): string[] => row.split(',').map(name => name.trim())
export const setOf = (row: string): ReadonlySet<string> => new Set(list(row))

/** A copy of a JSON value with each string changed. Keys stay as they are. */
export function mapStrings<T>(value: T, change: (text: string, key: string) => string, key = ''): T {
  if (typeof value === 'string') return change(value, key) as T
  if (Array.isArray(value)) return value.map(item => mapStrings(item, change, key)) as T
  if (value === null || typeof value !== 'object') return value
  const copy = { ...value }
  for (const name in copy) copy[name] = mapStrings(copy[name], change, name)
  return copy
}
