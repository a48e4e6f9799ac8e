// Replays each folder's logs in order, and scores the repair hints against what the agent, with no memory, did next.
import { basename } from 'node:path'
import { Replay, type ReplayedHint } from '../src/app/replay.ts'
import { percent } from '../src/base/text.ts'
import { openLog } from '../src/sessions/open.ts'
import type { Step } from '../src/sessions/types.ts'
import { foldersFromArguments, logsIn } from './data.ts'

const WINDOW = 12

/** Failures that are known to recur in the data, and what a right hint holds. */
const RECURRING = [
  { error: /No module named pytest|pytest: command not found/, fix: /bin\/test .*\.py/ },
  { error: /unrecognized subcommand 'bun'/, fix: /^bunx? / },
  { error: /Formatter would have printed/, fix: /lint:fix|--write/ },
]

async function stepsIn(log: string): Promise<Step[]> {
  return (await Array.fromAsync((await openLog(log)).items)).filter(item => item.type === 'step')
}

function isBorneOut({ n, command, files = [] }: ReplayedHint, steps: Step[]): boolean {
  const next = steps.filter(step => step.n > n && step.n <= n + WINDOW)
  const program = command
    ?.replace(/^\.\//, '')
    .split(' ')
    .filter((word, i) => i === 0 || !word.includes('/'))
    .join(' ')
  return next.some(step => {
    if (step.kind === 'shell') return (program ? [program] : files).some(text => step.command.includes(text))
    return step.kind === 'edit' && step.changes.some(({ path }) => files.some(file => path.endsWith(file)))
  })
}

const total = { due: 0, answered: 0, hints: 0, borneOut: 0 }
for (const folder of foldersFromArguments('<folder of one repository’s logs>...')) {
  const replay = new Replay()
  const met = new Set<RegExp>()
  const own = { due: 0, answered: 0, hints: 0, borneOut: 0 }
  for (const log of logsIn(folder)) {
    const hints = (await replay.play(log)).filter(hint => hint.kind === 'repair')
    const steps = await stepsIn(log)
    own.hints += hints.length
    own.borneOut += hints.filter(hint => isBorneOut(hint, steps)).length
    for (const { error, fix } of RECURRING) {
      const failure = steps.find(step => step.kind === 'shell' && error.test(step.output))
      // The first log with a failure can only teach it.
      if (failure && met.has(error)) {
        own.due++
        if (hints.some(({ n, command }) => n === failure.n && fix.test(command ?? ''))) own.answered++
      }
      if (failure) met.add(error)
    }
  }
  console.log(`${basename(folder)}: answered ${own.answered} of ${own.due}; borne out ${own.borneOut} of ${own.hints}`)
  for (const key of ['due', 'answered', 'hints', 'borneOut'] as const) total[key] += own[key]
}
const share = (part: number, whole: number) => `${part} of ${whole} (${percent(part / whole)})`
console.log(
  `Recurring failures answered: ${share(total.answered, total.due)}. Hints borne out: ${share(total.borneOut, total.hints)}.`,
)
