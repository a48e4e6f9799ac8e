import { setImmediate } from 'node:timers/promises'
import { ranIn } from '../../analysis/attempts/ran.ts'
import { symptomsOf } from '../../analysis/attempts/scan.ts'
import type { AnalysedStep } from '../../analysis/effects.ts'
import { hostWorktreeOf, isWithin } from '../../analysis/paths.ts'
import { type PlacedEffect, runsOf } from '../../analysis/task/timeline.ts'
import { phrase } from '../../base/phrases.ts'
import type { HintResult } from '../../store/telemetry.ts'
import type { Advice, Adviser, Expectation, HintContext, Session } from '../kind.ts'
import { type HasUsed, USED_NOTHING } from '../offering.ts'
import { code, type Wording } from '../wording.ts'
import type { GivenFact } from './choose.ts'
import { factId } from './learn.ts'
import { type Opening, openingOf, openingWording } from './opening.ts'
import { type Recipe, recipeFor } from './recipe.ts'
import { stemOf } from './spelling.ts'
import { told, type Way } from './ways.ts'

const topicOf = ({ lesson }: Way): string => `way ${lesson.symptom.key}${lesson.failed.place}`

/** The facts come at a session's first prompt, and again once a compaction has dropped them. */
export function factsAdviser({ header }: Session): Adviser {
  let hasBegun = false
  let worktree = hostWorktreeOf(header.cwd)
  let root: string | undefined
  let ahead: Opening | undefined
  let waiting: Way[] = []
  const prepare = ({ memory, isWrong }: Pick<HintContext, 'memory' | 'isWrong'>): Promise<Opening> =>
    openingOf(memory, isWrong, !!worktree && !hasBegun)
  const open = (context: HintContext, opening: Opening): void => {
    waiting = opening.waiting
    if (!context.hasTold('facts')) giveOpening(context, opening)
  }
  const inFolder = ({ hasTold }: HintContext, path: string): Way[] =>
    waiting.filter(
      way => !way.lesson.failed.place && isWithin(path, way.lesson.end.rerun.folder) && !hasTold(topicOf(way)),
    )
  return {
    async lookAhead(context) {
      // Lets the other advisers start Git, which then runs meanwhile.
      await setImmediate()
      if (!hasBegun) ahead = await prepare(context)
    },
    async onPrompt(context) {
      root ??= context.memory.repo?.root ?? worktree
      if (!hasBegun) open(context, ahead ?? (await prepare(context)))
      hasBegun = true
    },
    afterCompaction: async context => open(context, await prepare(context)),
    waitsFor: context =>
      waiting.some(({ lesson }) => !lesson.failed.place) ? path => inFolder(context, path).length > 0 : undefined,
    onReach: (context, paths) =>
      giveWays(
        context,
        [...new Set(paths.flatMap(path => inFolder(context, path)))],
        'How programs are run in this part, where the plain way failed:',
        USED_NOTHING,
      ),
    async onStep(context, step) {
      const elsewhere = waiting.length > 0 ? ranIn(step).filter(({ place, end }) => place && end !== 'unknown') : []
      for (const { place, shell } of elsewhere) {
        const ways = waiting.filter(way => way.lesson.failed.place === place && !context.hasTold(topicOf(way)))
        await giveWays(context, ways, `How programs are run behind ${code(place)}, where the plain way failed:`, word =>
          shell.text.includes(word),
        )
      }
      // A session that is moved into a new worktree has its facts, but not that tree's set-up.
      worktree = hostWorktreeOf(step.shell?.programs[0]?.cwd ?? '') ?? worktree
      const now = context.memory.repo?.root ?? worktree
      if (now === root) return
      root = now
      const recipe = await recipeFor(context.memory, context.isWrong, !!worktree)
      if (!recipe || context.hasTold(recipe.text)) return
      tell(context, { head: [recipe.text] }, phrase('whyNewTree'), [recipe.text], expectationsOf(recipe))
    },
  }
}

function giveOpening(context: HintContext, opening: Opening): void {
  const { facts, recipe } = opening
  const ways = [...opening.ways, ...facts.flatMap(({ way }) => way ?? [])]
  const expectations = [
    ...ways.map(expectationOf),
    ...expectationsOf(recipe),
    ...facts.map(fact => ({ memory: fact.id, resultOf: (later: PlacedEffect[]) => resultOf(fact, facts, later) })),
  ]
  const topics = ['facts', ...ways.map(topicOf), ...(recipe ? [recipe.text] : [])]
  tell(context, openingWording(opening), phrase('whyUntold'), topics, expectations)
}

async function giveWays(context: HintContext, known: Way[], heading: string, hasUsed: HasUsed): Promise<void> {
  const offered = await Promise.all(known.map(way => told(way, hasUsed, context.memory.tree())))
  const ways = offered.filter(way => way !== undefined)
  const wording = { head: [heading], body: ways.map(({ text }) => text) }
  tell(context, wording, phrase('whyPlace'), ways.map(topicOf), ways.map(expectationOf))
}

/** Each memory that is told has an expectation, so with none there is nothing to say. */
function tell(
  { say }: HintContext,
  wording: Wording,
  why: Advice['why'],
  topics: string[],
  expectations: Expectation[],
): void {
  if (expectations.length > 0)
    say({ wording, why, memories: expectations.map(({ memory }) => memory), topics, expectations })
}

/** A way was passed over if its failure was paid for again, and adopted if its program worked. */
function expectationOf({ lesson: { id, symptom, failed } }: Way): Expectation {
  const resultOf = (_: PlacedEffect[], steps: AnalysedStep[]): HintResult => {
    const own = steps.filter(({ label }) => label.includes(failed.program)).flatMap(ranIn)
    if (own.flatMap(symptomsOf).some(({ key }) => key === symptom.key)) return 'ignored'
    return own.some(({ name, end }) => name === failed.program && end === 'worked') ? 'adopted' : 'unknown'
  }
  return { memory: id, resultOf }
}

function expectationsOf(recipe: Recipe | undefined): Expectation[] {
  return (recipe?.ingredients ?? []).map(({ id, text }) => ({
    memory: id,
    resultOf: later => (runsOf(later).some(({ command }) => text.endsWith(command.text)) ? 'adopted' : 'unknown'),
  }))
}

/** A fact was passed over only if the task did that job, and with none of the commands that it was told. */
function resultOf(fact: GivenFact, told: GivenFact[], later: PlacedEffect[]): HintResult {
  const commands = runsOf(later).map(({ command }) => command)
  const wasRun = ({ id, ran, folder }: GivenFact): boolean =>
    commands.some(
      command => factId(command.folder, stemOf(command)) === id || (command.folder === folder && command.text === ran),
    )
  if (wasRun(fact)) return 'adopted'
  const didItsJob = commands.some(({ purpose }) => purpose === fact.purpose)
  return didItsJob && !told.some(other => other.purpose === fact.purpose && wasRun(other)) ? 'ignored' : 'unknown'
}
