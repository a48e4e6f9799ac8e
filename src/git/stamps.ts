import { lstatSync, type Stats, statSync } from 'node:fs'

/** A file's times come from a coarse clock, which lags behind by up to this. */
export const CLOCK_LAG_MS = 10

export function statsOf(path: string, stat = lstatSync): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

/** Changes whenever the file is written. Empty where there is none. */
export function stampOf(stats: Stats | undefined): string {
  return stats ? `${stats.size} ${stats.ctimeMs} ${stats.ino}` : ''
}

/** A stamp to keep for another process. A file written this very moment could change again unseen, so its never recurs. */
export function lastingStampOf(path: string): string {
  const stats = statsOf(path, statSync)
  return stats && Math.abs(Date.now() - stats.ctimeMs) <= 2 * CLOCK_LAG_MS ? String(Math.random()) : stampOf(stats)
}
