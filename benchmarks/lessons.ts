// Replays each repository's sessions in order, and scores the hints given at failures against labelled lessons.
import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { Replay, type ReplayedHint } from '../src/app/replay.ts'
import { percent } from '../src/base/text.ts'
import { openLog } from '../src/sessions/open.ts'
import { foldersFromArguments, logsIn } from './data.ts'

/** A place is `<session>#<step>`, where a session goes by the number that ends its name. */
interface Lesson {
  /** The folder of its repository's sessions. */
  set: string
  name: string
  kind: string
  taught: string
  /** A pattern that a right hint matches. */
  accept: string
  /** The first step of each later session that paid for it again. */
  due: { at: string }[]
  /** It is never due, but a hint that gives it is right. */
  doubtful?: boolean
}

const WINDOW = 12

const [sessions = '', labels = ''] = foldersFromArguments(
  '<folder with a folder of sessions a repository> <labels.json>',
)
const lessons: Lesson[] = JSON.parse(new TextDecoder().decode(readFileSync(labels)))
const scores: { kind: string; answered: number; due: number }[] = []
const hints = { given: 0, confirmed: 0 }

for (const [set, own] of Map.groupBy(lessons, ({ set }) => set)) {
  const replay = new Replay()
  const heard = new Map<number, ReplayedHint[]>()
  for (const log of logsIn(join(sessions, set))) {
    const session = Number(/(\d+)\D*$/.exec(basename(log))?.[1])
    const atFailures = (await replay.play(log)).filter(({ kind }) => kind === 'repair' || kind === 'known-failure')
    const here = own.filter(({ taught, due }) =>
      [{ at: taught }, ...due].some(({ at }) => placeOf(at).session === session),
    )
    heard.set(session, atFailures)
    for (const hint of atFailures) {
      hints.given++
      if (here.some(lesson => gives(hint, lesson)) || (await isBorneOut(hint))) hints.confirmed++
    }
  }
  for (const lesson of own.filter(({ doubtful }) => !doubtful)) {
    // A hint from earlier in the session is still in sight.
    const answered = lesson.due
      .map(({ at }) => placeOf(at))
      .filter(({ session, step }) => heard.get(session)?.some(hint => hint.n <= step && gives(hint, lesson)))
    scores.push({ kind: lesson.kind, answered: answered.length, due: lesson.due.length })
  }
}

for (const [kind, own] of [...Map.groupBy(scores, ({ kind }) => kind), ['all', scores] as const]) {
  const sum = (of: (score: (typeof own)[number]) => number): number =>
    own.reduce((total, score) => total + of(score), 0)
  const share = percent(sum(({ answered, due }) => answered / due) / own.length)
  const repeats = `${sum(({ answered }) => answered)} of ${sum(({ due }) => due)} repeats`
  console.log(`${kind}: ${own.length} lessons, ${share} answered (${repeats})`)
}
console.log(`Hints confirmed: ${hints.confirmed} of ${hints.given} (${percent(hints.confirmed / hints.given)})`)

function placeOf(at: string): { session: number; step: number } {
  const [session = 0, step = 0] = at.split('#').map(Number)
  return { session, step }
}

function gives({ text }: ReplayedHint, { accept }: Lesson): boolean {
  return new RegExp(accept).test(text)
}

/** Whether the agent, which heard no hint, soon ran the command that a repair gives, or edited a file that it names. */
async function isBorneOut({ log, n, kind, command, files = [] }: ReplayedHint): Promise<boolean> {
  if (kind !== 'repair') return false
  const items = await Array.fromAsync((await openLog(log)).items)
  const next = items.filter(item => item.type === 'step').filter(step => step.n > n && step.n <= n + WINDOW)
  // Paths and filters are each call's own.
  const words = command
    ?.split(' | ', 1)[0]
    ?.split(' ')
    .filter(word => !word.includes('/'))
  return next.some(step => {
    if (step.kind === 'shell' && words) return words.every(word => step.command.includes(word))
    return step.kind === 'edit' && step.changes.some(({ path }) => files.some(file => path.endsWith(file)))
  })
}
