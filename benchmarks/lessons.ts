// Replays each repository's sessions in order, and scores the hints against labelled lessons.
import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { Replay, type ReplayedHint } from '../src/app/replay.ts'
import { percent } from '../src/base/text.ts'
import { openLog } from '../src/sessions/open.ts'
import { foldersFromArguments, logsIn } from './data.ts'

/** Something that one session proved, and later ones paid for again. */
interface Lesson {
  /** The folder of its repository's sessions. */
  set: string
  /** A pattern that a right hint matches. */
  accept: string
  /** Each later session's first step of paying, as `<session>#<step>`, and the steps that it paid. */
  due: { at: string; paid?: number }[]
  /** It is not scored, but a hint that gives it is on target. */
  doubtful?: boolean
}

interface Session {
  /** The number that ends its name. */
  number: number
  hints: ReplayedHint[]
  steps: number
  commands: string[]
  folder: string
}

interface Payment {
  steps: number
  isCovered: boolean
  isForestalled: boolean
}

const AT_A_FAILURE = new Set(['repair', 'known-failure'])

const [data = '', labels = ''] = foldersFromArguments(
  '<folder with a folder of sessions a repository> <labels.json> [repository…]',
  2,
)
const bySet = Map.groupBy<string, Lesson>(JSON.parse(readFileSync(labels, 'utf8')), ({ set }) => set)
const named = process.argv.slice(4)
const unknown = named.find(set => !bySet.has(set))
if (unknown) {
  console.error(`${labels} has no lesson of "${unknown}". Use ${[...bySet.keys()].join(', ')}.`)
  process.exit(1)
}

const paidLessons: Payment[][] = []
const onTarget: boolean[] = []
const everRan: boolean[] = []
const all = { sessions: 0, steps: 0 }
for (const [set, lessons] of bySet) {
  if (named.length > 0 && !named.includes(set)) continue
  const sessions = await replayed(join(data, set))
  const commands = sessions.flatMap(session => session.commands)
  const scored = lessons.filter(({ doubtful }) => !doubtful).map(lesson => paymentsFor(lesson, sessions))
  paidLessons.push(...scored.filter(payments => payments.length > 0))
  for (const { number, hints, steps, folder } of sessions) {
    const paidHere = lessons.filter(lesson => paidAt(lesson).some(({ session }) => session === number))
    for (const hint of hints.filter(({ kind }) => AT_A_FAILURE.has(kind))) {
      onTarget.push(paidHere.some(lesson => gives(hint, lesson)))
      // A command that was cut short or redacted cannot be looked up.
      if (!hint.command || /…|\[redacted/i.test(hint.command)) continue
      const parts = plain(hint.command, folder).split(' && ')
      everRan.push(parts.every(part => commands.some(command => command.includes(part))))
    }
    all.sessions++
    all.steps += steps
  }
}

const stepsOf = (payments: Payment[]): number => sum(payments.map(({ steps }) => steps))
const payments = paidLessons.flat()
const paid = stepsOf(payments)
const covered = stepsOf(payments.filter(({ isCovered }) => isCovered))
const forestalled = stepsOf(payments.filter(({ isForestalled }) => isForestalled))
// Each lesson counts once, so that one frequent failure cannot carry the score.
const answered = mean(paidLessons.map(own => mean(own.map(({ isCovered }) => isCovered))))
const ofAll = (steps: number): string => `${((100 * steps) / all.steps).toFixed(2)}%`
console.log(`Lessons answered: ${percent(answered)} of ${paidLessons.length}
Paid steps covered: ${percent(covered / paid)} (${covered} of ${paid})
Covered before the failure: ${percent(forestalled / paid)} (${forestalled} of ${paid})
Hints at failures that were on target: ${percent(mean(onTarget))} of ${onTarget.length}
Commands in those hints that ever ran: ${percent(mean(everRan))} of ${everRan.length}
Of all ${all.steps} steps in ${all.sessions} sessions: ${ofAll(paid)} paid, ${ofAll(covered)} covered`)

async function replayed(folder: string): Promise<Session[]> {
  const replay = new Replay()
  const sessions: Session[] = []
  for (const log of logsIn(folder)) {
    const hints = (await replay.play(log)).filter(({ kind }) => kind === 'facts' || AT_A_FAILURE.has(kind))
    const { header, items } = await openLog(log)
    const steps = (await Array.fromAsync(items)).filter(item => item.type === 'step')
    sessions.push({
      number: Number(/(\d+)\D*$/.exec(basename(log).replace(/\..*/, ''))?.[1]),
      hints,
      steps: new Set(steps.map(({ n }) => n)).size,
      commands: steps.flatMap(step => (step.kind === 'shell' ? plain(step.command, header.cwd) : [])),
      folder: header.cwd,
    })
  }
  return sessions
}

function paymentsFor(lesson: Lesson, sessions: Session[]): Payment[] {
  return paidAt(lesson).map(({ session, step, steps }) => {
    // A hint from earlier in the session is still in sight.
    const { hints = [] } = sessions.find(({ number }) => number === session) ?? {}
    const inSight = hints.filter(hint => hint.n <= step && gives(hint, lesson))
    // A session's first facts have the number of the step that they come before.
    const isForestalled = inSight.some(({ n, kind }) => n < step || (kind === 'facts' && n === 1))
    return { steps, isCovered: inSight.length > 0, isForestalled }
  })
}

function paidAt({ due }: Lesson): { session: number; step: number; steps: number }[] {
  return due.flatMap(({ at, paid }) => {
    const [session = 0, step = 0] = at.split('#').map(Number)
    return paid ? { session, step, steps: paid } : []
  })
}

function gives({ text }: ReplayedHint, { accept }: Lesson): boolean {
  return new RegExp(accept).test(text)
}

/** A command without its redirections, its spacing and the repository's own path. */
function plain(command: string, root: string): string {
  const words = command.replaceAll(`${root}/`, '').replace(/\d?>{1,2}&? ?\S+/g, ' ')
  return words.trim().split(/\s+/).join(' ')
}

function sum(values: (number | boolean)[]): number {
  return values.reduce<number>((total, value) => total + Number(value), 0)
}

function mean(values: (number | boolean)[]): number {
  return sum(values) / Math.max(1, values.length)
}
