import { DAY } from '../../base/dates.ts'
import { changesOfFile } from '../../store/anchors.ts'
import { isChosen } from '../../store/choices.ts'
import type { Db } from '../../store/db.ts'
import type { CoChange, Partner } from './model/index.ts'

export type PartnerSource = Pick<CoChange, 'partners'>
export type Pair = Partner & { from: string }

const MOST_PARTNERS = 3
/** Only recent hints count, so a repository that fell silent is tried again. */
const RECORD = { most: 40, ms: 30 * DAY }
/** How many outcomes it takes to move half way from what was expected. */
const PATIENCE = { repository: 6, pair: 2 }

/**
 * A file's partners that are likelier to change than such a hint is to be ignored. That is judged by the pair's own
 * hints, starting from those of the other pairs here, which start from an even chance.
 */
export function pairsOf(db: Db, source: PartnerSource, from: string): Pair[] {
  const record = db.all<{ memory: string; ignored: number }>(
    `SELECT memory, outcome = 'ignored' AS ignored FROM hints CROSS JOIN outcomes ON hint = id
     WHERE hints.time > ? AND kind = 'cochange' AND outcome != 'unknown' ORDER BY hints.time DESC LIMIT ?`,
    Date.now() - RECORD.ms,
    RECORD.most,
  )
  const ignoredShare = (hints: typeof record, expected: number, patience: number): number =>
    (hints.filter(({ ignored }) => ignored).length + expected * patience) / (hints.length + patience)
  return source
    .partners(from, file => changesOfFile(db, file))
    .filter(({ path, confidence }) => {
      const id = pairId(from, path)
      const { own = [], others = [] } = Object.groupBy(record, ({ memory }) => (memory === id ? 'own' : 'others'))
      const bar = ignoredShare(own, ignoredShare(others, 0.5, PATIENCE.repository), PATIENCE.pair)
      return confidence > bar && !isChosen(db, 'wrong', id)
    })
    .map(partner => ({ ...partner, from }))
}

/** Those that an edit is told of: each partner once, and the surest first. */
export function surestOf(pairs: Pair[]): Pair[] {
  return pairs
    .toSorted((a, b) => b.confidence - a.confidence)
    .filter(({ path }, i, all) => all.findIndex(other => other.path === path) === i)
    .slice(0, MOST_PARTNERS)
}

export function pairId(from: string, to: string): string {
  return `${from} → ${to}`
}
