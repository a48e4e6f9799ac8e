import { isSafeToOffer } from '../../analysis/command/safety.ts'
import type { Db } from '../../store/db.ts'
import type { Adviser, HintContext } from '../kind.ts'
import type { Tree } from '../tree.ts'
import { code, type Wording } from '../wording.ts'
import { allFacts, type KnownFact } from './known.ts'

const MOST_FACTS = 6
const ORDER = ['test', 'lint', 'types', 'build', 'fix']

/** The facts come at a session's first prompt, and again once a compaction has dropped them. */
export function factsAdviser(): Adviser {
  let hasBegun = false
  return {
    async onPrompt(context) {
      if (!hasBegun) await giveFacts(context)
      hasBegun = true
    },
    afterCompaction: giveFacts,
  }
}

async function giveFacts({ memory, hasTold, isWrong, say }: HintContext): Promise<void> {
  if (hasTold('facts')) return
  const facts = (await factsThatMatter(memory.db, memory.tree())).filter(({ id }) => !isWrong(id))
  if (facts.length === 0) return
  const why = 'The model had not been told of the commands that work here.'
  say({ wording: factsWording(facts), why, memories: facts.map(({ id }) => id), topics: ['facts'] })
}

function factsWording(facts: KnownFact[]): Wording {
  const lines = facts.map(({ purpose, command, folder, targeted, insteadOf }) => {
    const not = insteadOf.slice(0, 2).map(other => code(other, 60))
    return [
      `- ${purpose}: ${code(targeted ? `${command} <target>` : command, 300)}`,
      folder && ` in ${folder}`,
      not.length > 0 && `, not ${not.join(' or ')}`,
    ]
      .filter(Boolean)
      .join('')
  })
  const session = facts.toSorted((a, b) => b.lastSeen - a.lastSeen)[0]?.lastSession
  return {
    head: ['Commands known to work in this repository, from its root:'],
    body: lines,
    foot: session ? [`Last seen in session ${session}.`] : [],
  }
}

/** What the user pinned, and the best-proven commands for each purpose and folder that are still there to run. */
async function factsThatMatter(db: Db, tree: Tree | undefined): Promise<KnownFact[]> {
  const chosen: KnownFact[] = []
  for (const fact of allFacts(db)) {
    const isTaken = chosen.some(other => makesNeedless(other, fact))
    const needs = [...fact.needs, { path: fact.folder }]
    if ((fact.pinned || !isTaken) && isSafeToOffer(fact.command) && (!tree || (await tree.meets(needs))))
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
