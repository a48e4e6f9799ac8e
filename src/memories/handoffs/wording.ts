import { doesHarm } from '../../analysis/command/safety.ts'
import { clipMiddle } from '../../analysis/task/account.ts'
import { forbids, isWrapUp, saysGoOn } from '../../analysis/task/prompts.ts'
import { plain } from '../../analysis/task/title.ts'
import { dayOf } from '../../base/dates.ts'
import { clip, listed, plural } from '../../base/text.ts'
import { leftOf } from '../../evidence/summaries/left.ts'
import { type Work, whyOpen } from '../../evidence/summaries/open-work.ts'
import { endOf, requestOf } from '../../evidence/summaries/request.ts'
import { didWork } from '../../evidence/summaries/whole.ts'
import { code, type Wording } from '../wording.ts'

const BARE_ANSWER = 40
const ENDINGS = { stopped: 'was stopped', failed: 'was cut short by an error', completed: 'was left open' }

/** For a session that starts other work. `opener` is the tool or command that opens a task. */
export function briefly(work: Work, opener: string): Wording {
  const { first, last, uncommitted } = work
  const state =
    uncommitted.length > 0 ? `Changed, and not committed: ${listed(uncommitted, 3)}` : whyOpen(work).join(', ')
  const title = `Other work is open here, from ${dayOf(last.lastTime)}: ${first.intent}`
  const ids = [first.id, ...requestOf(work.tasks).map(({ taskId }) => taskId)].map(id => id.slice(0, 8))
  return { head: [title, state, `The request and the rest: ${opener} ${listed(ids, 4)}`] }
}

/** Every part grows with `size`. */
export function inFull(work: Work, other: Work | undefined, opener: string, size: number): Wording {
  const { last, isCutShort } = work
  const session = last.sessionId.replace(/^session-|(?<=^session-[\da-f]{8})-.*/g, '')
  const ending = isCutShort && !last.ending ? 'was cut short' : ENDINGS[last.ending ?? 'completed']
  return {
    head: [
      `This work ${ending} on ${dayOf(last.lastTime)}.`,
      ...requestLines(work, opener, size),
      ...stateLines(work, size),
      ...agentLines(work, size),
      ...(other ? [`Other work is open too: ${other.first.intent} (task ${other.first.id.slice(0, 8)})`] : []),
    ],
    foot: [`(task ${last.id.slice(0, 8)}, session ${session})`],
  }
}

/** The first prompt sets the work and the last is the one at hand, so those two get most of the room. */
function requestLines({ tasks, before }: Work, opener: string, size: number): string[] {
  const all = requestOf(tasks, before)
  const parts = all.map(({ taskId, text, answers }, i) => {
    const [id, isLast] = [taskId.slice(0, 8), i === all.length - 1]
    const room = Math.ceil(100 + size * (i === 0 || isLast ? 1100 : 250))
    const quote = text.length <= room ? `"${text}"` : `"${shortened(text, room)}" (in full: ${opener} ${id})`
    const said = endOf(plain(answers), isLast ? Math.min(600, 100 + Math.ceil(300 * size)) : 180)
    const context = said && (isLast || text.length < BARE_ANSWER) ? `The agent had said: "${said}"\n` : ''
    const who = i === 0 ? 'The person asked' : 'Then the person said'
    return { id, rank: rankOf(text), line: `${context}${who}: ${quote}` }
  })
  let room = 200 + 700 * size
  const left: typeof parts = []
  const between = parts.slice(1, -1).reverse()
  for (const part of between.sort((a, b) => a.rank - b.rank)) {
    if (part.line.length <= room) room -= part.line.length
    else left.push(part)
  }
  const ids = left.map(({ id }) => id)
  const note = `(${plural(left.length, 'prompt')} in between left out: ${opener} ${listed(ids, 2)})`
  return [...parts.flatMap(part => (left.includes(part) ? [] : part.line)), ...(left.length > 0 ? [note] : [])]
}

/** Of a long plan, the code says least about what is wanted. */
function shortened(text: string, room: number): string {
  const parts = text.split(/^ *```.*/m)
  const prose = parts.filter((_, i) => i % 2 === 0 || i === parts.length - 1).join('[code]')
  return clipMiddle(prose.length > room / 2 ? prose.replace(/\n{2,}/g, '\n') : text, room)
}

/** Where room is short, a rule stays longest, and a question or a bare "yes" goes first. */
function rankOf(prompt: string): number {
  if (forbids(prompt)) return 0
  return /[?？]|^(?:y|yes|ok)\W*$/i.test(prompt) || (prompt.length < BARE_ANSWER && isWrapUp(prompt)) ? 2 : 1
}

function stateLines({ tasks, uncommitted, changed, checks }: Work, size: number): string[] {
  const line = (label: string, items: string[], most: number, separator = ', '): string[] =>
    items.length > 0 ? [`${label}: ${listed(items, Math.ceil(most * Math.min(size, 3)), separator)}`] : []
  const inState = (wanted: string): string[] =>
    checks
      .filter(({ state, isOld, command }) => (isOld ? 'old' : state) === wanted && !doesHarm(command))
      .map(({ command, error, isEditedSince }) => {
        const since = isEditedSince ? ', not run since the last edit' : ''
        return `${code(command, 100)}${error && ` (${clip(error, 140)})`}${since}`
      })
  const files = [...uncommitted, ...changed]
  const commits = tasks.flatMap(task => task.commits.map(({ subject }) => clip(subject, 80))).reverse()
  return [
    ...(files.length === 0 ? ['No file is changed.'] : []),
    ...line('Changed, and not committed', uncommitted, 5),
    ...line(uncommitted.length > 0 ? 'Also changed' : 'Changed', changed, 3),
    ...line('Commits, newest first', commits, 2, '; '),
    ...line('Red', inState('red'), 2, '; '),
    ...line('Old, as it failed the same way before this work', inState('old'), 1, '; '),
    ...line('Green', inState('green'), 2),
    ...line('Green, but not run since the last edit', inState('stale'), 1),
    ...(checks.length > 0 || files.length === 0 ? [] : ['No result of a check was seen.']),
  ]
}

function agentLines({ tasks, last, todos, isCutShort, uncommitted, changed }: Work, size: number): string[] {
  const quote = (text: string, room: number): string => `"${clipMiddle(plain(text), Math.ceil(80 + room * size))}"`
  // An answer to "where were we?" only repeats.
  const told = tasks.findLast(task => task.conclusion && (didWork(task) || !saysGoOn(task.prompt)))
  const isQuoted = isCutShort && told?.sessionId === last.sessionId && !!requestOf(tasks).at(-1)?.answers
  const said = told && !isQuoted ? quote(told.conclusion, isCutShort ? 150 : 300) : ''
  const left = told === last && !isCutShort ? leftOf({ ...last, openTodos: [] }) : []
  const [label, items] = todos.length > 0 ? ['Open todos', todos] : ['Left', left.filter(item => !said.includes(item))]
  const remarks = (last.lastWords ?? []).slice(-Math.ceil(3 * size)).map(text => quote(text, 220))
  const stands = (step: string): boolean => [...uncommitted, ...changed].some(path => step === `edited ${path}`)
  const steps = (last.lastSteps ?? []).filter(step => step.startsWith('read ') || stands(step))
  const shown = items.map(item => clip(item, 160))
  return [
    items.length > 0 ? `${label}, in the agent's words: ${listed(shown, Math.ceil(6 * size), '; ')}` : '',
    said && `The agent's ${isCutShort ? 'earlier ' : ''}closing words, unchecked: ${said}`,
    remarks.length > 0 ? `The agent's last words, unchecked: ${remarks.join(' Then: ')}` : '',
    steps.length > 0 ? `Last, it ${steps.join(', ')}` : '',
  ].filter(Boolean)
}
