import { isChosen } from '../../store/choices.ts'
import type { Db } from '../../store/db.ts'
import { latestResults } from '../../store/telemetry.ts'
import { changesOfFile } from '../playbooks/traces.ts'
import type { CoChange, Partner } from './model/index.ts'

export type PartnerSource = Pick<CoChange, 'partners'>
export type Pair = Partner & { from: string }

const MOST_PARTNERS = 3
const QUIET_AFTER_IGNORED = 3
const QUIET_FOR_MS = 30 * 24 * 3600 * 1000

/** A file's partners, but for those that have gone quiet. */
export function pairsOf(db: Db, source: PartnerSource, from: string): Pair[] {
  return source
    .partners(from, file => changesOfFile(db, file))
    .filter(({ path }) => !isQuiet(db, from, path))
    .map(partner => ({ ...partner, from }))
}

/** Those that an edit is told of: each partner once, and the surest first. */
export function surestOf(pairs: Pair[]): Pair[] {
  return pairs
    .toSorted((a, b) => b.confidence - a.confidence)
    .filter(({ path }, i, all) => all.findIndex(other => other.path === path) === i)
    .slice(0, MOST_PARTNERS)
}

/** A folder that gains a file with such changes, as for changesets and migrations. */
export function isFolder(partner: string): boolean {
  return partner.endsWith('/')
}

export function pairId(from: string, to: string): string {
  return `${from} → ${to}`
}

/** A pair that keeps being ignored goes quiet for a time, and one that is marked as wrong for good. */
function isQuiet(db: Db, from: string, to: string): boolean {
  if (isChosen(db, 'wrong', pairId(from, to))) return true
  const latest = latestResults(db, pairId(from, to), Date.now() - QUIET_FOR_MS, QUIET_AFTER_IGNORED)
  return latest.length === QUIET_AFTER_IGNORED && latest.every(result => result === 'ignored')
}
