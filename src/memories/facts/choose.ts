import { areApart, languageOf } from '../../analysis/command/languages.ts'
import { narrowingOptions } from '../../analysis/command/modes.ts'
import { commandsIn } from '../../analysis/command/plan.ts'
import { isSafeToOffer } from '../../analysis/command/safety.ts'
import { hostWorktreeOf } from '../../analysis/paths.ts'
import type { Db } from '../../store/db.ts'
import { mayRun, USED_NOTHING } from '../offering.ts'
import type { Tree } from '../tree.ts'
import { allFacts, type KnownFact } from './known.ts'
import { withoutPlaceholders } from './spelling.ts'

export type GivenFact = KnownFact & { ran: string }

/** Of the best fact's weight, what a fact needs as the first for its purpose, and as the second. */
const LEAST_SHARE = { first: 1 / 20, second: 1 / 4 }
/** A setting with a word for its value, which may have been that one session's. */
const SETS_A_WORD = /(?:^| )\w+=["']?(?!(?:true|false|test|local|dev|src)\b)[a-z]/i

/** What the user pinned, and then for each other purpose the command that is most in use and can still run. */
export async function mainFacts(
  db: Db,
  tree: Tree | undefined,
  isWrong: (id: string) => boolean,
): Promise<GivenFact[]> {
  const chosen: GivenFact[] = []
  for (const { ran, ...known } of allFacts(db)) {
    if (ran === undefined || isWrong(known.id)) continue
    const fact = { ...known, ran }
    const line = { text: withoutPlaceholders(ran), folder: fact.folder }
    // A person who pins a command knows of its scripts.
    const isGiven = fact.pinned
      ? isSafeToOffer(line.text) && (!tree || (await tree.meets([{ path: fact.folder }])))
      : earnsRoom(fact, chosen) &&
        !isForOneRun(fact) &&
        (await mayRun(line, USED_NOTHING, tree)) &&
        (!tree || (await tree.meets(fact.needs)))
    if (isGiven) chosen.push(fact)
  }
  return chosen
}

/** A second command for one purpose must be in real use, and for another language. */
function earnsRoom(fact: GivenFact, chosen: GivenFact[]): boolean {
  const [best, second] = chosen.filter(({ purpose }) => purpose === fact.purpose)
  if (best?.pinned || second) return false
  if (!best) return chosen.every(({ weight }) => fact.weight >= weight * LEAST_SHARE.first)
  const [one, other] = [best, fact].map(({ command }) => languageOf(command.split(' ')))
  return fact.sessions > 1 && fact.weight >= best.weight * LEAST_SHARE.second && areApart(one, other)
}

/** One test's name, a fixer for one rule, a worktree of one task, or a setting of one session. */
function isForOneRun({ ran, folder, targeted, sessions, workspace }: GivenFact): boolean {
  const command = commandsIn(withoutPlaceholders(ran), folder).at(-1)
  const isNarrowed = !!command && narrowingOptions(command).some(option => option !== '--quiet')
  const namesTests =
    targeted && !ran.includes('<') && !(workspace && command?.targets.length === 0) && command?.purpose === 'test'
  return isNarrowed || namesTests || !!hostWorktreeOf(`/${folder}`) || (sessions < 2 && SETS_A_WORD.test(ran))
}
