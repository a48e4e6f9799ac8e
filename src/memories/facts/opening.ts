import { isOfLaunch } from '../../analysis/attempts/line.ts'
import { commandsIn } from '../../analysis/command/plan.ts'
import type { Sources } from '../kind.ts'
import { USED_NOTHING } from '../offering.ts'
import { code, type Wording } from '../wording.ts'
import { type GivenFact, mainFacts } from './choose.ts'
import { instructionsIn, saysCommand } from './instructions.ts'
import { type Recipe, recipeFor } from './recipe.ts'
import { withoutPlaceholders } from './spelling.ts'
import { allWays, reasonIn, type ToldWay, told, type Way } from './ways.ts'

/** What a session is told of how things are run here. */
export interface Opening {
  ways: ToldWay[]
  recipe: Recipe | undefined
  facts: (GivenFact & { way?: ToldWay | undefined })[]
  /** The ways of one folder that had no room, and those of other machines. They wait until the session gets there. */
  waiting: Way[]
}

const MOST_WAYS = 5
/** Of the default budget, what the tags and the headings leave. */
const ROOM = 840

export async function openingOf(
  memory: Sources,
  isWrong: (id: string) => boolean,
  isInHostWorktree = false,
): Promise<Opening> {
  const tree = memory.tree()
  const [main, instructions, recipe] = await Promise.all([
    mainFacts(memory.db, tree, isWrong),
    instructionsIn(tree),
    recipeFor(memory, isWrong, isInHostWorktree),
  ])
  // What the instructions say still holds its place, so that no lesser command is named in its stead.
  const isSaid = ({ command, ran, folder, targeted }: GivenFact): boolean =>
    instructions.includes(folder) &&
    [command, withoutPlaceholders(ran)].some(one => saysCommand(instructions, one, targeted))
  const facts: Opening['facts'] = main.filter(fact => fact.pinned || !isSaid(fact))
  const opening: Opening = { ways: [], recipe, facts, waiting: [] }
  // The ways come first, but leave room for a line or two of facts.
  let room = ROOM - (recipe?.text.length ?? 0) - Math.min(ROOM / 4, facts.map(factText).join('- purpose: ').length)
  for (const known of allWays(memory.db, isWrong)) {
    const way = known.lesson.failed.place ? undefined : await told(known, USED_NOTHING, tree)
    if (known.lesson.failed.place) opening.waiting.push(known)
    if (!way || isSaidIn(instructions, way)) continue
    const fact = facts.find(one => shows(one, way))
    if (fact) fact.way ??= way
    else if (way.isSlight) continue
    else if (opening.ways.length < MOST_WAYS && way.text.length <= room) {
      opening.ways.push(way)
      room -= way.text.length
    } else if (way.lesson.failed.folder && way.lesson.end.rerun.folder) opening.waiting.push(known)
  }
  return opening
}

export function openingWording({ ways, recipe, facts }: Opening): Wording {
  const heading = (text: string, lines: string[]): string[] => (lines.length > 0 ? [text, ...lines] : [])
  const byPurpose = [...Map.groupBy(facts, ({ purpose }) => purpose)]
  return {
    head: [],
    body: [
      ...heading(
        'How programs are run here, where the plain way failed:',
        ways.map(({ text }) => text),
      ),
      ...(recipe ? [recipe.text] : []),
      ...heading(
        'Commands known to work in this repository, from its root:',
        byPurpose.map(([purpose, own]) => `- ${purpose}: ${own.map(factText).join('; ')}`),
      ),
    ],
  }
}

function isSaidIn(instructions: string, { start, lesson: { end, failed } }: ToldWay): boolean {
  const { added, folder = '' } = end.difference
  const words = added.length > 0 ? added.map(({ text }) => text) : [start?.text.replace(/ …$/, '') ?? '\0']
  return instructions
    .split('\n')
    .some(
      line =>
        [...words, folder].every(word => line.includes(word)) &&
        (line.includes(failed.program) || added.some(({ role }) => role === 'program')),
    )
}

/** Whether a fact is that very way already. */
function shows({ ran, folder }: GivenFact, { lesson: { end } }: ToldWay): boolean {
  const [own, other] = [withoutPlaceholders(ran), end.rerun.text].map(line => commandsIn(line).at(-1)?.runner)
  const { removed, added } = end.difference
  return (
    !!own &&
    own === other &&
    folder === end.rerun.folder &&
    added.every(({ text }) => ran.includes(text)) &&
    (added.length > 0 || removed.every(isOfLaunch))
  )
}

function factText({ ran, folder, insteadOf, way }: Opening['facts'][number]): string {
  const lost = way?.lesson.end.difference.removed.map(({ text }) => text).join(' ')
  const not = [...insteadOf, ...(lost ? [lost] : [])].slice(0, 2).map(other => code(other, 60))
  const reason = way ? ` (${not.length > 0 ? '' : 'else: '}${reasonIn(way.lesson.symptom.text)})` : ''
  return `${code(ran, 300)}${folder && ` in ${folder}`}${not.length > 0 ? `, not ${not.join(' or ')}` : ''}${reason}`
}
