import { doesHarm } from '../../analysis/command/safety.ts'
import { clipMiddle } from '../../analysis/task/account.ts'
import { dayOf } from '../../base/dates.ts'
import { clip, listed, oneLine, plural } from '../../base/text.ts'
import { leftOf } from '../summaries/left.ts'
import { type Work, whyOpen } from '../summaries/open-work.ts'
import type { Check } from '../summaries/record.ts'
import { requestOf } from '../summaries/request.ts'
import { code, type Wording } from '../wording.ts'

/** For a session that starts other work. `opener` is the tool or command that opens a task. */
export function briefly(work: Work, opener: string): Wording {
  const { first, last, uncommitted } = work
  return {
    head: [
      `Other work is open here, from ${dayOf(last.lastTime)}: ${first.intent}`,
      uncommitted.length > 0
        ? `Changed, and not committed: ${listed(uncommitted, 3)}`
        : `It has ${whyOpen(work).join(', ')}.`,
      `The request and the rest: ${opener} ${shortId(first.id)}`,
    ],
  }
}

/** Every part grows with `size`. */
export function inFull(work: Work, opener: string, size: number): Wording {
  const { tasks, last, uncommitted, changed, checks, todos, isCutShort } = work
  const room = (most: number): number => Math.ceil(most * size)
  const line = (label: string, items: string[], most: number, separator = ', '): string[] =>
    items.length > 0 ? [`${label}: ${listed(items, room(most), separator)}`] : []
  const checked = (label: string, fits: (check: Check) => boolean): string[] =>
    line(
      label,
      checks
        .filter(check => fits(check) && !doesHarm(check.command))
        .map(({ command, error }) => code(command, 100) + (error ? ` (${clip(error, 60 + room(60))})` : '')),
      2,
    )
  const told = tasks.findLast(task => task.conclusion)
  const said = oneLine(told?.conclusion.replaceAll('**', '') ?? '')
  const left = todos.length > 0 || told !== last ? todos : leftOf({ ...last, openTodos: [] })
  return {
    head: [
      `Work that was ${isCutShort ? 'cut short' : 'left open'} here on ${dayOf(last.lastTime)}.`,
      ...requestLines(work, opener, size),
      ...line('Changed, and not committed', uncommitted, 5),
      ...line(uncommitted.length > 0 ? 'Also changed' : 'Changed', changed, 3),
      ...checked('Red', ({ state, isOld }) => state === 'red' && !isOld),
      ...checked('Old failure, the same before this work', ({ isOld }) => !!isOld),
      ...checked('Green', ({ state }) => state === 'green'),
      ...checked('Green, but not run since the last edit', ({ state }) => state === 'stale'),
      ...(checks.length === 0 && uncommitted.length + changed.length > 0 ? ['No check was run.'] : []),
      ...line(
        todos.length > 0 ? "Open todos, in the agent's words" : "Left, in the agent's words",
        left.map(item => clip(item, 160)),
        5,
        '; ',
      ),
      ...(said ? [`The agent's closing words, unchecked: "${clip(said, room(320))}"`] : []),
    ],
    foot: [`(task ${shortId(last.id)}, session ${shortId(last.sessionId)})`],
  }
}

function requestLines({ tasks }: Work, opener: string, size: number): string[] {
  const [first, ...later] = requestOf(tasks)
  const shown = later.slice(-Math.ceil(4 * size))
  const quote = ({ taskId, text }: (typeof later)[number], most: number): string =>
    text.length <= most ? `"${text}"` : `"${clipMiddle(text, most)}" (the rest: ${opener} ${shortId(taskId)})`
  return [
    ...(first ? [`The person asked: ${quote(first, Math.ceil(1000 * size))}`] : []),
    ...(later.length > shown.length ? [`(${plural(later.length - shown.length, 'prompt')} left out)`] : []),
    ...shown.map(asked => `Then: ${quote(asked, Math.ceil(100 + 200 * size))}`),
  ]
}

function shortId(id: string): string {
  return id.replace(/^session-/, '').slice(0, 8)
}
