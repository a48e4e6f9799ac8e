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
  /** Commands for the same purpose that cannot start here. */
  insteadOf: string[]
  sessions: number
  /** Its sessions, each counted less the older it is. */
  weight: number
  lastSession?: string
  lastSeen: number
  pinned: boolean
  needs: Need[]
}

interface Use {
  sessions: number
  targeted: number
  weight: number
}

const UNUSED: Use = { sessions: 0, targeted: 0, weight: 0 }

/** Steps from one id to the next, where `DISTINCT` would read every task's row. */
const IDS = `WITH RECURSIVE ids (id) AS (
    SELECT min(id) FROM facts UNION ALL SELECT (SELECT min(id) FROM facts WHERE id > ids.id) FROM ids WHERE id NOT NULL)
  SELECT id FROM ids WHERE id NOT NULL`

/** A session counts half after two weeks. Its age is taken from the newest fact, so that one store gives one answer. */
const USE = `SELECT count(*) AS sessions, min(targeted) AS targeted, total(1 / (1 + age * age)) AS weight FROM (
  SELECT min(targeted) AS targeted, (?2 - max(time)) / ${14 * 24 * 3600 * 1000}.0 AS age
  FROM known_facts WHERE id = ?1 AND works = ?3 GROUP BY session)`

const PLAINEST = `SELECT data ->> '$.ran' FROM known_facts WHERE id = ? AND works = 1 AND oddness NOT NULL
  ORDER BY oddness, time DESC LIMIT 1`
/** Of its stand-in's weight, what a wrong way needs to be worth a warning. */
const LEAST_WRONG_SHARE = 1 / 20

/** Pinned facts first, and then the most used and the most recent. */
export function allFacts(db: Db): KnownFact[] {
  const latest = db
    .column(IDS)
    .flatMap(id =>
      db.records<Fact>('SELECT data FROM known_facts WHERE id = ? ORDER BY time DESC, works DESC, task LIMIT 1', id),
    )
  const working = latest.filter(fact => fact.works)
  const now = latest.reduce((newest, { time }) => Math.max(newest, time), 0)
  const useOf = (id: string, works: boolean): Use => db.get<Use>(USE, id, now, Number(works)) ?? UNUSED
  const broken = latest
    .filter(fact => !fact.works)
    .sort((a, b) => a.command.length - b.command.length)
    .map(fact => ({
      command: fact.command,
      weight: useOf(fact.id, false).weight,
      standIn: standInFor(db, fact, working),
    }))
  const learned = working
    .map(({ id, purpose, runner, command, folder, workspace, sessionId, time, needs }): KnownFact => {
      const { sessions, targeted, weight } = useOf(id, true)
      const wrongWays = broken.filter(one => one.standIn?.id === id && one.weight >= weight * LEAST_WRONG_SHARE)
      return {
        id,
        purpose,
        runner,
        command,
        ran: db.column(PLAINEST, id)[0],
        folder,
        workspace,
        targeted: !!targeted,
        insteadOf: wrongWays.map(({ command }) => command),
        sessions,
        weight: Number(weight.toPrecision(4)),
        lastSession: sessionId,
        lastSeen: time,
        pinned: false,
        needs,
      }
    })
    .sort((a, b) => b.weight - a.weight || b.sessions - a.sessions || b.lastSeen - a.lastSeen)
  const pins = new Map(db.records<Pin>('SELECT data FROM known_pins ORDER BY origin DESC').map(pin => [pin.id, pin]))
  const pinned = [...pins.values()]
    .filter(pin => !isChosen(db, 'forgotten', pin.id))
    .map((pin): KnownFact => {
      const seen = learned.find(fact => fact.id === pin.id)
      const insteadOf = [...new Set([...pin.insteadOf, ...(seen?.insteadOf ?? [])])]
      return {
        sessions: 0,
        weight: 0,
        lastSeen: 0,
        ...seen,
        ...pin,
        ran: pin.command,
        insteadOf,
        targeted: false,
        pinned: true,
        needs: [],
      }
    })
  const ruledOut = new Set(
    pinned.flatMap(pin => [pin.command, ...pin.insteadOf].map(command => `${pin.folder}\0${command}`)),
  )
  const rest = learned.filter(fact => !pins.has(fact.id) && !ruledOut.has(`${fact.folder}\0${fact.command}`))
  return [...pinned, ...rest]
}

/** What worked in the tasks where a command did not. With two languages in one repository, any other test will not do. */
function standInFor(db: Db, { id, purpose, folder }: Fact, working: Fact[]): Fact | undefined {
  const beside = db.column(
    `SELECT other.id FROM known_facts own JOIN known_facts other USING (task)
     WHERE own.id = ? AND own.works = 0 AND other.works = 1 GROUP BY other.id ORDER BY count(*) DESC, other.id`,
    id,
  )
  const alike = working.filter(fact => fact.purpose === purpose && fact.folder === folder)
  return (
    beside.flatMap(id => alike.find(fact => fact.id === id) ?? [])[0] ?? (alike.length === 1 ? alike[0] : undefined)
  )
}
