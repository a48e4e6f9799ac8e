import { DAY } from '../../base/dates.ts'
import type { Point } from './shapes.ts'

/** What this machine's clock showed then, as a time in UTC. */
export function onClock(time: number): number {
  return time > 0 ? time - new Date(time).getTimezoneOffset() * 60_000 : 0
}

/** Of a time on the clock, as 2026-09-21. */
export function dayAt(time: number): string {
  return new Date(time).toISOString().slice(0, 10)
}

/** Adds up the points that fall on one day and are otherwise alike. */
export function byDay<Own extends Point>(points: Own[]): Own[] {
  const sums = new Map<string, Own>()
  for (const point of points) {
    const day = { ...point, time: point.time - (point.time % DAY), amount: 0 }
    const key = JSON.stringify(day)
    sums.set(key, { ...day, amount: (sums.get(key)?.amount ?? 0) + point.amount })
  }
  return [...sums.values()]
}
