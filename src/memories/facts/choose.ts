import { isSafeToOffer } from '../../analysis/command/safety.ts'
import type { Db } from '../../store/db.ts'
import type { Tree } from '../tree.ts'
import { allFacts, type KnownFact } from './known.ts'
import { withoutPlaceholders } from './spelling.ts'

export type GivenFact = KnownFact & { ran: string }

const MOST_FACTS = 6
/** The host gives the model these. */
const INSTRUCTIONS = ['AGENTS.md', 'CLAUDE.md']
/** Of the best fact's weight, what a fact needs as the first for its purpose, to warn of a wrong way, and else. */
const LEAST_SHARE = { first: 1 / 50, warning: 1 / 10, further: 1 / 4 }

/** What the user pinned, and then the commands that are in real use, can still run, and are news to the model. */
export async function factsThatMatter(
  db: Db,
  tree: Tree | undefined,
  isWrong: (id: string) => boolean,
): Promise<GivenFact[]> {
  const chosen: GivenFact[] = []
  for (const { ran, ...known } of allFacts(db)) {
    if (ran === undefined || isWrong(known.id)) continue
    const fact = { ...known, ran }
    if (!(fact.pinned || earnsRoom(fact, chosen))) continue
    const line = withoutPlaceholders(ran)
    if (isSafeToOffer(line) && (!tree || (await isRunnable(fact, line, tree)))) chosen.push(fact)
  }
  const said = (await Promise.all(INSTRUCTIONS.map(path => tree?.textOf(path)))).join('\n')
  // What the instructions say still holds its place, so that no lesser command is named in its stead.
  const news = chosen.filter(fact => fact.pinned || fact.insteadOf.length > 0 || !isSaidIn(said, fact))
  const isFirst = (fact: GivenFact): boolean => chosen.find(({ purpose }) => purpose === fact.purpose) === fact
  const urgency = (fact: GivenFact): number =>
    Number(fact.pinned) * 2 + Number(fact.insteadOf.length > 0 || isFirst(fact))
  const kept = news.toSorted((a, b) => urgency(b) - urgency(a)).slice(0, MOST_FACTS)
  return news.filter(fact => fact.pinned || kept.includes(fact))
}

/** A person who pins a command knows of its scripts. */
async function isRunnable({ pinned, folder, needs }: GivenFact, line: string, tree: Tree): Promise<boolean> {
  return pinned ? tree.meets([{ path: folder }]) : (await tree.meets(needs)) && tree.canRun(line, folder)
}

/** A further command for one purpose, as for a second language, must be in real use or have a wrong way. */
function earnsRoom(fact: GivenFact, chosen: GivenFact[]): boolean {
  const alike = chosen.filter(({ purpose }) => purpose === fact.purpose)
  const beside = alike.filter(({ folder, workspace }) => folder === fact.folder && workspace === fact.workspace)
  if (beside.some(({ pinned, runner }) => pinned || runner === fact.runner)) return false
  const [best] = alike
  if (!best) return chosen.every(({ weight }) => fact.weight >= weight * LEAST_SHARE.first)
  if (fact.insteadOf.length > 0) return fact.weight >= best.weight * LEAST_SHARE.warning
  const isForOneRun = fact.targeted && !fact.ran.includes('<')
  const isRepeated = fact.sessions > 1 || (beside.length === 0 && best.sessions < 4)
  return isRepeated && !isForOneRun && fact.weight >= best.weight * LEAST_SHARE.further
}

/** As a whole command: `npm test` is not said by `npm test:e2e` or `pnpm test`. */
function isSaidIn(text: string, { command, ran, folder, targeted }: GivenFact): boolean {
  if (!text.includes(folder)) return false
  const ending = targeted
    ? /^(?![\w:.-])/
    : /^(?:[`'"*),;]|\.(?!\w)| ?[\p{sc=Han}，。；）]|\s*(?:$|[\r\n#&|])| {2}| (?:[-–—(]+ |\(|(?:to|and|or|before|after|for) ))/u
  return [command, withoutPlaceholders(ran)].some(spelling => {
    const pieces = text.split(spelling)
    return pieces
      .slice(1)
      .some((after, i) => !/[\w/-]$|\brun $/.test(pieces[i]?.slice(-5) ?? '') && ending.test(after.slice(0, 40)))
  })
}
