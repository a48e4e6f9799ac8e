import { TmemError } from './errors.ts'

/** From `since` up to `until`, both included, in epoch milliseconds. */
export interface Period {
  since?: number | undefined
  until?: number | undefined
}

export const DAY = 86_400_000
const UNITS: Record<string, number> = { h: DAY / 24, d: DAY, w: 7 * DAY }

/** The day in this machine's time zone, as 2026-09-21. */
export function dayOf(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10)
}

/** Reads `--since` and `--until`. A day counts whole at either end. */
export function periodOf({ since, until }: { since?: string | undefined; until?: string | undefined }): Period {
  const period = {
    since: since === undefined ? undefined : timeOf(since, '00:00:00.000'),
    until: until === undefined ? undefined : timeOf(until, '23:59:59.999'),
  }
  if ((period.since ?? 0) > (period.until ?? Number.POSITIVE_INFINITY))
    throw new TmemError(`The period starts (${since}) after it ends (${until})`)
  return period
}

function timeOf(text: string, timeOfDay: string): number {
  const [, count, unit = ''] = /^(\d{1,5})([hdw])$/.exec(text) ?? []
  if (count) return Date.now() - Number(count) * (UNITS[unit] ?? 0)
  const time = Date.parse(`${text}T${timeOfDay}`)
  // Date.parse takes 30 February for 2 March.
  if (!Number.isNaN(time) && dayOf(time) === text) return time
  throw new TmemError(`"${text}" is no date`, 'Give a day such as 2026-09-21, or an age such as 12h, 7d or 2w')
}
