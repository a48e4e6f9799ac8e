import { remedyOf } from '../../analysis/attempts/remedy.ts'
import { isListed, type Symptom, steadyFileOf } from '../../analysis/attempts/symptoms.ts'
import { baseName, isSameFile } from '../../analysis/paths.ts'
import { DAY } from '../../base/dates.ts'
import type { Db } from '../../store/db.ts'
import { lastPassOf } from './passes.ts'
import type { StoredAttempt } from './record.ts'

/** A failure that earlier tasks left standing, or saw pass by itself. */
export interface Standing {
  is: 'old' | 'flaky'
  /** Since it last passed, oldest first. For a flaky one, the times that it passed by itself. */
  sightings: [StoredAttempt, ...StoredAttempt[]]
  latest: StoredAttempt
  since: number
  /** The files that were uncommitted each time that it was seen. Unless they are committed by now, they may be its cause. */
  suspects: string[]
}

/** A test that has not been seen to flake for this long has probably been mended. */
const FLAKY_FOR = 90 * DAY
const MOST_SIGHTINGS = 60

/** What other sessions than `sessionId` show of a symptom, with the very same error, as of `now`. */
export function standingOf(db: Db, symptom: Symptom, now: number, sessionId = ''): Standing | undefined {
  const sql = `SELECT data FROM (
    SELECT data, time FROM known_failures WHERE cue = ? ORDER BY file = ? DESC, time DESC LIMIT ${MOST_SIGHTINGS}
  ) ORDER BY time`
  const all = db
    .records<StoredAttempt>(sql, symptom.key, symptom.files[0] ?? '')
    .filter(attempt => isAlike(attempt.symptom, symptom))
  const flakes = all.filter(attempt => attempt.sessionId !== sessionId && remedyOf(attempt)?.is === 'rerun')
  if (now - (flakes.at(-1)?.time ?? -FLAKY_FOR) < FLAKY_FOR) return standing('flaky', flakes)
  const left = all.filter(({ end, failed }) => end.is === 'left' && !end.wasBypassed && failed.isCheck)
  const passes = [...new Set(left.flatMap(({ endedBy }) => endedBy))]
  const gone = Math.max(lastPassOf(db, passes), all.findLast(({ end }) => end.is === 'gone')?.time ?? -1)
  // A check that failed lists it again, unless it is gone.
  const wasLeftOut =
    lastPassOf(
      db,
      passes.map(pass => pass + 1),
    ) > (left.at(-1)?.time ?? 0)
  return wasLeftOut
    ? undefined
    : standing(
        'old',
        left.filter(one => one.time >= gone && one.sessionId !== sessionId),
      )
}

/** Every failure that stands, the last seen first. */
export function allStanding(db: Db): Standing[] {
  const newest = db.records<StoredAttempt>(
    `SELECT data, max(time) AS newest FROM known_failures WHERE data ->> '$.failed.isCheck' OR remedy = 'rerun'
     GROUP BY id ORDER BY newest DESC`,
  )
  const now = newest[0]?.time ?? 0
  const all = newest.flatMap(({ symptom }) => (canStand(symptom) && standingOf(db, symptom, now)) || [])
  return [...new Map(all.map(one => [one.latest.id, one])).values()]
}

export function standingIds(db: Db): string[] {
  return allStanding(db).map(({ latest }) => latest.id)
}

/** A command that is refused was started wrongly, and a class of style is no one failure. */
export function canStand({ sort, isTelling }: Symptom): boolean {
  return isTelling && sort !== 'refusal' && sort !== 'style'
}

function standing(is: Standing['is'], [first, ...rest]: StoredAttempt[]): Standing | undefined {
  if (!first) return undefined
  const wasUncommitted = (path: string): boolean =>
    rest.every(({ end }) => end.is === 'left' && [...end.under, ...end.later].includes(path))
  const suspects = first.end.is === 'left' ? first.end.under.filter(wasUncommitted) : []
  return { is, sightings: [first, ...rest], latest: rest.at(-1) ?? first, since: first.since ?? first.time, suspects }
}

/** Two packages may each have a test of one name, and one test may fail in two ways. */
function isAlike(then: Symptom, now: Symptom): boolean {
  const [one, other] = [steadyFileOf(then), steadyFileOf(now)]
  const isSamePlace =
    !isListed(now) ||
    !one ||
    !other ||
    isSameFile(one, other) ||
    (now.sort === 'test' && !now.text.includes(baseName(other)) && baseName(one) === baseName(other))
  return isSamePlace && (!then.cause || !now.cause || then.cause.key === now.cause.key)
}
