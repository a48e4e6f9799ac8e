import { gistLineOf } from '../analysis/task/title.ts'
import { dayOf } from '../base/dates.ts'
import { clip, listed, plural } from '../base/text.ts'
import { standing, type Work, whyOpen } from '../memories/summaries/open-work.ts'
import type { Summary } from '../memories/summaries/record.ts'
import { filesOfAll } from '../memories/summaries/whole.ts'
import { asCode, asProse } from './find/markdown.ts'

/** What is still open, and then what these tasks did, by branch. `tasks` are oldest first. */
export function periodLines(tasks: Summary[], open: Work[]): string[] {
  const [first, last] = [tasks[0], tasks.at(-1)]
  const sessions = new Set(tasks.map(task => task.sessionId)).size
  const days = first && last ? [...new Set([dayOf(first.time), dayOf(last.lastTime)])].join(' to ') : ''
  const branches = Map.groupBy(tasks.toReversed(), task => task.branch)
  return [
    days ? `# ${days}: ${plural(tasks.length, 'task')} in ${plural(sessions, 'session')}` : 'No task in that time.',
    ...(open.length > 0
      ? ['', '## Still open', ...open.flatMap(openLines)]
      : days
        ? ['', 'Nothing is open in this clone.']
        : []),
    ...[...branches].flatMap(([branch, own]) => [
      '',
      `## ${branch ? asCode(branch) : 'No branch known'}`,
      ...doneLines(own.reverse()),
    ]),
  ]
}

function openLines(work: Work): string[] {
  const { first, last, todos } = work
  const notes = [last.branch && `on ${asCode(last.branch)}`, ...whyOpen(work).map(asProse)].filter(Boolean)
  const left = todos.map(todo => asProse(clip(todo, 100)))
  return [
    `${entryOf(first, last)} (${notes.join(', ')})`,
    ...(left.length > 0 ? [`  - Todos: ${listed(left, 3, '; ')}`] : []),
  ]
}

/** A session that changed anything takes two lines, and all the others share one. */
function doneLines(tasks: Summary[]): string[] {
  const isChange = (task: Summary): boolean => task.files.length + task.commits.length > 0
  const sessions = [...Map.groupBy(tasks, task => task.sessionId).values()]
  const changers = sessions.filter(session => session.some(isChange))
  const asked = sessions.flatMap(([first, ...later]) => (!first || [first, ...later].some(isChange) ? [] : first))
  const some = (label: string, items: string[]): string =>
    items.length > 0
      ? `- ${label}: ${listed(
          items.map(text => asProse(clip(text, 80))),
          3,
          '; ',
        )}`
      : ''
  const lines = changers.flatMap(session => {
    const changes = session.filter(isChange)
    const main = changes.reduce((most, task) => (task.files.length > most.files.length ? task : most))
    const commits = changes.flatMap(task => task.commits.map(({ subject }) => subject))
    const counts = Object.entries({ file: filesOfAll(session).length, commit: commits.length })
    const notes = counts.flatMap(([noun, count]) => (count > 0 ? plural(count, noun) : []))
    // How an earlier session ended is no longer news.
    const ending = session === changers.at(-1) ? whyOpen(standing(session, tasks)) : []
    const more =
      some(
        'Commits',
        commits.filter(subject => subject !== main.intent),
      ) ||
      some(
        'Also',
        changes.flatMap(task => (task === main ? [] : task.intent)),
      ) ||
      (main.conclusion && `> ${asProse(clip(gistLineOf(main.conclusion), 160))}`)
    return [
      `${entryOf(main, main)} (${[...notes, ...ending.map(why => `at its end ${asProse(why)}`)].join(', ')})`,
      more && `  ${more}`,
    ]
  })
  const questions = asked.reverse().map(({ id, intent }) => `[${id.slice(0, 8)}] ${intent}`)
  return [...lines, some('With no change', questions)].filter(Boolean)
}

function entryOf({ id, intent }: Summary, { lastTime }: Summary): string {
  return `- ${dayOf(lastTime)} [${id.slice(0, 8)}] ${asProse(clip(intent, 100))}`
}
