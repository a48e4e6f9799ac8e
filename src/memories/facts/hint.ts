import { hostWorktreeOf } from '../../analysis/paths.ts'
import { type PlacedEffect, runsOf } from '../../analysis/task/timeline.ts'
import type { HintResult } from '../../store/telemetry.ts'
import type { Adviser, HintContext, Session } from '../kind.ts'
import { notesBesideFacts } from '../notes/hint.ts'
import { code } from '../wording.ts'
import { factsThatMatter, type GivenFact } from './choose.ts'
import { factId } from './learn.ts'
import { setupLackedBy } from './setup/hint.ts'
import { stemOf } from './spelling.ts'

const ROOM_FOR_NOTES = 300

/** The facts come at a session's first prompt, and again once a compaction has dropped them. */
export function factsAdviser({ header }: Session): Adviser {
  let hasBegun = false
  let worktree = hostWorktreeOf(header.cwd)
  let root: string | undefined
  let ahead: GivenFact[] | undefined
  return {
    async lookAhead({ memory, isWrong }) {
      if (!hasBegun) ahead = await factsThatMatter(memory.db, memory.tree(), isWrong)
    },
    async onPrompt(context) {
      root ??= context.memory.repo?.root ?? worktree
      if (!hasBegun) await giveFacts(context, !!worktree, ahead)
      hasBegun = true
    },
    afterCompaction: context => giveFacts(context, false),
    /** A session that is moved into a new worktree has its facts, but not that tree's set-up. */
    async onStep(context, step) {
      worktree = hostWorktreeOf(step.shell?.programs[0]?.cwd ?? '') ?? worktree
      const now = context.memory.repo?.root ?? worktree
      if (now === root) return
      root = now
      const setup = await setupLackedBy(context, !!worktree)
      if (!setup) return
      const { id, line, expectation } = setup
      const why = 'The session moved into a worktree that is not set up yet.'
      context.say({ wording: { head: [line] }, why, memories: [id], topics: [line], expectations: [expectation] })
    },
  }
}

async function giveFacts(context: HintContext, isInHostWorktree: boolean, ahead?: GivenFact[]): Promise<void> {
  const { memory, hasTold, isWrong, say } = context
  if (hasTold('facts')) return
  const facts = ahead ?? (await factsThatMatter(memory.db, memory.tree(), isWrong))
  const setup = await setupLackedBy(context, isInHostWorktree)
  const extras = [...notesBesideFacts(context, setup ? 0 : ROOM_FOR_NOTES), ...(setup ? [setup] : [])]
  if (facts.length + extras.length === 0) return
  const session = facts.toSorted((a, b) => b.lastSeen - a.lastSeen)[0]?.lastSession
  const lines = extras.map(({ line }) => line)
  say({
    wording: {
      head: [...lines, ...(facts.length > 0 ? ['Commands known to work in this repository, from its root:'] : [])],
      body: facts.map(lineOf),
      foot: session ? [`Last seen in session ${session}.`] : [],
    },
    why: 'The model had not been told of the commands that work here.',
    memories: [...extras, ...facts].map(({ id }) => id),
    topics: ['facts', ...lines],
    expectations: [
      ...facts.map(fact => ({ memory: fact.id, resultOf: (later: PlacedEffect[]) => resultOf(fact, facts, later) })),
      ...(setup ? [setup.expectation] : []),
    ],
  })
}

function lineOf({ purpose, ran, folder, insteadOf, targeted }: GivenFact): string {
  const label = targeted && !ran.includes('<') ? `${purpose}, for example` : purpose
  const not = insteadOf.slice(0, 2).map(other => code(other, 60))
  return `- ${label}: ${code(ran, 300)}${folder && ` in ${folder}`}${not.length > 0 ? `, not ${not.join(' or ')}` : ''}`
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
