/** In UTC, so that one memory reads the same everywhere. */
export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10)
}

export function listed(items: string[], most: number, separator = ', '): string {
  const all = [...new Set(items)]
  return all.slice(0, most).join(separator) + (all.length > most ? ` and ${all.length - most} more` : '')
}
