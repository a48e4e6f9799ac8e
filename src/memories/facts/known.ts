import type { Need } from '../../analysis/command/command.ts'
import { isChosen } from '../../store/choices.ts'
import type { Db } from '../../store/db.ts'
import type { Fact, Pin } from './record.ts'

/** A command that works here, by the word of sessions or of the user. */
export interface KnownFact {
  id: string
  purpose: string
  runner?: string
  command: string
  /** Word for word as it passed. Missing where an older release did not keep that: such a fact is never given. */
  ran?: string | undefined
  folder: string
  workspace?: string | undefined
  /** Whether it has only been seen with targets. */
  targeted: boolean
  /** Commands that a person said not to use for it. */
  insteadOf: string[]
  sessions: number
  /** Its sessions, each counted less the older it is. */
  weight: number
  lastSession?: string
  lastSeen: number
  pinned: boolean
  needs: Need[]
}

const UNUSED = { sessions: 0, targeted: 0, weight: 0 }

/** Steps from one id to the next, where `DISTINCT` would read every task's row. */
const IDS = `WITH RECURSIVE ids (id) AS (
    SELECT min(id) FROM facts UNION ALL SELECT (SELECT min(id) FROM facts WHERE id > ids.id) FROM ids WHERE id NOT NULL)
  SELECT id FROM ids WHERE id NOT NULL`

/** A session counts half after two weeks. Its age is taken from the newest fact, so that one store gives one answer. */
const USE = `SELECT count(*) AS sessions, min(targeted) AS targeted, total(1 / (1 + age * age)) AS weight FROM (
  SELECT min(targeted) AS targeted, (?2 - max(time)) / ${14 * 24 * 3600 * 1000}.0 AS age
  FROM known_facts WHERE id = ?1 AND works = 1 GROUP BY session)`

const SPELLINGS = `SELECT data ->> '$.ran' AS ran, max(time) AS time FROM known_facts
  WHERE id = ? AND works = 1 AND oddness NOT NULL GROUP BY oddness ORDER BY oddness LIMIT 5`

/** Pinned facts first, and then the most used and the most recent. */
export function allFacts(db: Db): KnownFact[] {
  const newest = (id: string, works: number): Fact[] =>
    db.records('SELECT data FROM known_facts WHERE id = ? AND works = ? ORDER BY time DESC, task LIMIT 1', id, works)
  const working = db.column(IDS).flatMap(id => newest(id, 1))
  const now = working.reduce((latest, { time }) => Math.max(latest, time), 0)
  const learned = working
    .flatMap(({ id, purpose, runner, command, folder, workspace, sessionId, time, needs }): KnownFact[] => {
      const { sessions, targeted, weight } = db.get<typeof UNUSED>(USE, id, now) ?? UNUSED
      const [slip] = newest(id, 0)
      // A line that could not start without its activation says nothing against the one that has it.
      const isBroken = (spelling: { ran: string; time: number }): boolean =>
        !!slip && slip.time >= spelling.time && isPrepared(slip.ran ?? '') === isPrepared(spelling.ran)
      const spellings = db.all<{ ran: string; time: number }>(SPELLINGS, id)
      const ran = spellings.find(spelling => !isBroken(spelling))?.ran
      if (!ran && (spellings.length > 0 || isBroken({ ran: '', time }))) return []
      const use = { targeted: !!targeted, sessions, weight: Number(weight.toPrecision(4)) }
      const known = { id, purpose, runner, command, ran, folder, workspace, insteadOf: [], ...use }
      return [{ ...known, lastSession: sessionId, lastSeen: time, pinned: false, needs }]
    })
    .sort((a, b) => b.weight - a.weight || b.sessions - a.sessions || b.lastSeen - a.lastSeen)
  const pins = new Map(db.records<Pin>('SELECT data FROM known_pins ORDER BY origin DESC').map(pin => [pin.id, pin]))
  const pinned = [...pins.values()]
    .filter(pin => !isChosen(db, 'forgotten', pin.id))
    .map((pin): KnownFact => {
      const seen = learned.find(fact => fact.id === pin.id) ?? { ...UNUSED, lastSeen: 0 }
      return { ...seen, ...pin, ran: pin.command, targeted: false, pinned: true, needs: [] }
    })
  const ruledOut = new Set(
    pinned.flatMap(pin => [pin.command, ...pin.insteadOf].map(command => `${pin.folder}\0${command}`)),
  )
  const rest = learned.filter(fact => !pins.has(fact.id) && !ruledOut.has(`${fact.folder}\0${fact.command}`))
  return [...pinned, ...rest]
}

function isPrepared(ran: string): boolean {
  return /&&| -lc /.test(ran)
}
