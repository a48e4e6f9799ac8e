import type { Repo } from '../git/git.ts'
import type { Db } from '../store/db.ts'
import type { CountNamesakes } from '../memories/playbooks/mentions.ts'
import type { PartnerSource } from '../memories/partners/partners.ts'
import type { Prober } from '../memories/playbooks/probe.ts'

/** What advice draws on. A replay has a store but no repository, and so nothing to probe. */
export interface Sources {
  db: Db
  repo?: Repo
  prober(): Prober | undefined
  /** Nothing while the co-change model is still being built. */
  partners(): Promise<PartnerSource | undefined>
  countNamesakes?: CountNamesakes
}
