import { isChosen } from '../../store/choices.ts'
import type { Db } from '../../store/db.ts'
import { latestResults } from '../../store/telemetry.ts'
import { changesOfFile } from '../playbooks/traces.ts'
import type { CoChange, Partner } from './model/index.ts'

export type PartnerSource = Pick<CoChange, 'partners'>

const MOST_PARTNERS = 3
const QUIET_AFTER_IGNORED = 3
const QUIET_FOR_MS = 30 * 24 * 3600 * 1000

/** The partners that an edit of these files is told of, the surest first. */
export function partnersOf(
  db: Db,
  source: PartnerSource,
  files: string[],
  isNeedless: (path: string, from: string) => boolean = () => false,
  most = MOST_PARTNERS,
): (Partner & { from: string })[] {
  return files
    .flatMap(from => source.partners(from, file => changesOfFile(db, file)).map(partner => ({ ...partner, from })))
    .filter(({ from, path }) => !files.includes(path) && !isNeedless(path, from) && !isQuiet(db, from, path))
    .sort((a, b) => b.confidence - a.confidence)
    .filter(({ path }, i, all) => all.findIndex(other => other.path === path) === i)
    .slice(0, most)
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
