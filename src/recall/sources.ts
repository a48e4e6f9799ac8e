import type { Repo } from '../repo/git.ts'
import type { Db } from '../store/db.ts'
import type { CountNamesakes } from './mentions.ts'
import type { PartnerSource } from './partners.ts'
import type { Prober } from './prober.ts'

/** What advice draws on. A replay has a store but no repository, and so nothing to probe. */
export interface Sources {
  db: Db
  repo?: Repo
  prober(): Prober | undefined
  /** Nothing while the co-change model is still being built. */
  partners(): Promise<PartnerSource | undefined>
  countNamesakes?: CountNamesakes
}
