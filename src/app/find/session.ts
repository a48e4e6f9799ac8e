import { gistLineOf } from '../../analysis/task/title.ts'
import { TmemError } from '../../base/errors.ts'
import { clip, plural } from '../../base/text.ts'
import type { Summary } from '../../evidence/summaries/record.ts'
import { sessionsStarting, summariesOfSession, withSubagents } from '../../evidence/summaries/stored.ts'
import { checksOfAll, didWork, filesOfAll, lastToChange } from '../../evidence/summaries/whole.ts'
import type { Db } from '../../store/db.ts'
import { asProse, checkEntry, commitEntry, field, fileEntry } from './markdown.ts'
import { endLines, leftLines, saidLines, summaryLines, whenAndWhere } from './render.ts'

const MOST_TASKS = 16
const MOST_WITH_GISTS = 8
/** A shorter conclusion is hardly more than "done". */
const TELLING = 120

/** The stored tasks of the session whose id starts so, oldest first. None where there is no such session. */
export function findSession(db: Db, prefix: string): Summary[] {
  const [id, ...others] = sessionsStarting(db, prefix, 5)
  if (others.length > 0) {
    throw new TmemError(
      `"${prefix}" is the start of several sessions' ids (${[id, ...others].join(', ')})`,
      'Give more of it',
    )
  }
  return id === undefined ? [] : summariesOfSession(db, id).map(task => withSubagents(db, task))
}

/** A whole session on one screen: where it stands, its tasks, and its last word. */
export function sessionLines(tasks: Summary[]): string[] {
  const [first, last] = [tasks[0], tasks.at(-1)]
  if (!first || !last) return []
  if (first === last) return summaryLines(last, 1500)
  const files = filesOfAll(tasks)
  const checks = checksOfAll(tasks).map(checkEntry)
  const lastWork = lastToChange(tasks) ?? last
  const left = leftLines(last)
  const quotedTask = tasks.slice(-3).findLast(task => task.conclusion.length >= TELLING) ?? last
  const lastCommit = tasks.findLastIndex(task => task.commits.length > 0)
  return [
    `# Session ${first.sessionId}: ${plural(tasks.length, 'task')}`,
    ...whenAndWhere(first.time, last.lastTime, last.branch),
    ...field('Changed', files.map(fileEntry), 8),
    ...field('Commits', tasks.flatMap(task => task.commits.map(commitEntry)).reverse(), 4, '; '),
    ...(lastCommit < 0
      ? []
      : field('Changed since its last commit', filesOfAll(tasks.slice(lastCommit + 1)).map(fileEntry), 4)),
    ...field('Last checks', checks.length > 0 || files.length === 0 ? checks : ['none gave a result'], 4, '; '),
    ...(left.length > 0 && lastWork.openTodos.length === 0 ? left : leftLines(lastWork)),
    ...endLines(last),
    '',
    ...taskLines(tasks, quotedTask),
    ...saidLines(quotedTask, 900, 14),
  ]
}

/** Of too many tasks, the first and the last stay, and then the latest of those that did work. */
function taskLines(tasks: Summary[], quotedTask: Summary): string[] {
  const rankOf = (task: Summary): number =>
    task === tasks[0] || tasks.slice(-3).includes(task) ? 0 : didWork(task) ? 1 : 2
  const ranked = tasks.toReversed().sort((a, b) => rankOf(a) - rankOf(b))
  const lines = tasks.flatMap(task => {
    const rank = ranked.indexOf(task)
    const count = task.files.length > 0 ? ` (${plural(task.files.length, 'file')})` : ''
    const gist = rank <= MOST_WITH_GISTS && task !== quotedTask ? gistLineOf(task.conclusion) : ''
    const said = gist ? [`  > ${asProse(clip(gist, 220))}`] : []
    return rank < MOST_TASKS ? [`- [${task.id.slice(0, 8)}] ${asProse(clip(task.intent, 90))}${count}`, ...said] : []
  })
  return tasks.length > MOST_TASKS ? [...lines, `- and ${plural(tasks.length - MOST_TASKS, 'more task')}`] : lines
}
