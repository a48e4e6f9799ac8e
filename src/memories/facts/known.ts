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
  folder: string
  /** Whether it has only been seen with targets. */
  targeted: boolean
  /** Commands for the same purpose that cannot start here. */
  insteadOf: string[]
  sessions: number
  lastSession?: string
  lastSeen: number
  pinned: boolean
  needs: Need[]
}

/** Steps from one id to the next, where `DISTINCT` would read every task's row. */
const IDS = `WITH RECURSIVE ids (id) AS (
    SELECT min(id) FROM facts UNION ALL SELECT (SELECT min(id) FROM facts WHERE id > ids.id) FROM ids WHERE id NOT NULL)
  SELECT id FROM ids WHERE id NOT NULL`

/** Asked apart, the count follows its index and needs no sorting. */
const USE = `SELECT (SELECT count(DISTINCT session) FROM known_facts WHERE id = ?1 AND works = 1) AS sessions,
  NOT EXISTS (SELECT 1 FROM known_facts WHERE id = ?1 AND works = 1 AND NOT targeted) AS targeted`

/** Pinned facts first, and then by how many sessions bear each out. */
export function allFacts(db: Db): KnownFact[] {
  const latest = db.column(IDS).flatMap(id => {
    const use = db.get<{ sessions: number; targeted: number }>(USE, id)
    return db
      .records<Fact>('SELECT data FROM known_facts WHERE id = ? ORDER BY time DESC, works DESC, task LIMIT 1', id)
      .map(fact => ({ ...fact, sessions: use?.sessions ?? 0, targeted: !!use?.targeted }))
  })
  const working = latest.filter(fact => fact.works).sort((a, b) => b.sessions - a.sessions || b.time - a.time)
  const broken = latest
    .filter(fact => !fact.works)
    .sort((a, b) => a.command.length - b.command.length)
    .map(fact => ({ command: fact.command, standIn: standInFor(db, fact, working) }))
  const learned = working.map(
    ({ id, purpose, runner, command, folder, sessions, targeted, sessionId, time, needs }): KnownFact => ({
      id,
      purpose,
      runner,
      command,
      folder,
      targeted,
      insteadOf: broken.filter(({ standIn }) => standIn?.id === id).map(({ command }) => command),
      sessions,
      lastSession: sessionId,
      lastSeen: time,
      pinned: false,
      needs,
    }),
  )
  const pins = new Map(db.records<Pin>('SELECT data FROM known_pins ORDER BY origin DESC').map(pin => [pin.id, pin]))
  const pinned = [...pins.values()]
    .filter(pin => !isChosen(db, 'forgotten', pin.id))
    .map((pin): KnownFact => {
      const seen = learned.find(fact => fact.id === pin.id)
      const insteadOf = [...new Set([...pin.insteadOf, ...(seen?.insteadOf ?? [])])]
      return { sessions: 0, lastSeen: 0, ...seen, ...pin, insteadOf, targeted: false, pinned: true, needs: [] }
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
