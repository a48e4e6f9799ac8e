import type { CoChange, Partner } from './model/index.ts'
import type { Db } from '../../store/db.ts'
import { isQuiet } from '../../store/telemetry.ts'
import { changesOfFile } from '../playbooks/traces.ts'

export type PartnerSource = Pick<CoChange, 'partners'>

const MOST_PARTNERS = 3

/** The partners that an edit of these files is told of, the surest first. */
export function partnersOf(
  db: Db,
  source: PartnerSource,
  files: string[],
  isKnown: (path: string) => boolean = () => false,
  most = MOST_PARTNERS,
): (Partner & { from: string })[] {
  return files
    .flatMap(from => source.partners(from, file => changesOfFile(db, file)).map(partner => ({ ...partner, from })))
    .filter(({ from, path }) => !files.includes(path) && !isKnown(path) && !isQuiet(db, from, path))
    .sort((a, b) => b.confidence - a.confidence)
    .filter(({ path }, i, all) => all.findIndex(other => other.path === path) === i)
    .slice(0, most)
}
