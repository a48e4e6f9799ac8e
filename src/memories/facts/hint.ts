import { isSafeToOffer } from '../../analysis/command/safety.ts'
import type { Db } from '../../store/db.ts'
import { allFacts, type KnownFact } from './known.ts'
import type { Prober } from '../playbooks/probe.ts'

const MOST_FACTS = 6
const ORDER = ['test', 'lint', 'types', 'build', 'fix']

/** What the user pinned, and the best-proven commands for each purpose and folder that are still there to run. */
export async function factsThatMatter(db: Db, prober: Prober | undefined): Promise<KnownFact[]> {
  const chosen: KnownFact[] = []
  for (const fact of allFacts(db)) {
    const isTaken = chosen.some(other => makesNeedless(other, fact))
    const needs = [...fact.needs, { path: fact.folder }]
    if ((fact.pinned || !isTaken) && isSafeToOffer(fact.command) && (!prober || (await prober.meets(needs))))
      chosen.push(fact)
  }
  const rank = ({ pinned, insteadOf, folder, purpose }: KnownFact): number =>
    (pinned ? 0 : 100) + (insteadOf.length > 0 ? 0 : 20) + (folder ? 10 : 0) + ORDER.indexOf(purpose)
  return chosen.sort((a, b) => rank(a) - rank(b)).filter((fact, i) => fact.pinned || i < MOST_FACTS)
}

/** A second runner for one purpose, as for a second language, is told of if it is in real use or has a wrong way. */
function makesNeedless(best: KnownFact, fact: KnownFact): boolean {
  if (best.purpose !== fact.purpose || best.folder !== fact.folder) return false
  if (best.pinned || best.runner === fact.runner) return true
  return fact.insteadOf.length === 0 && fact.sessions < Math.max(2, best.sessions / 4)
}
