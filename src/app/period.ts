import { gistLineOf } from '../analysis/task/title.ts'
import { dayOf } from '../base/dates.ts'
import { clip, listed, plural } from '../base/text.ts'
import { type Work, whyOpen } from '../evidence/summaries/open-work.ts'
import type { Summary } from '../evidence/summaries/record.ts'
import { filesOfAll } from '../evidence/summaries/whole.ts'
import { asCode, asProse } from './find/markdown.ts'

/** What is still open, and then what these tasks did, by branch. `tasks` are oldest first. */
export function periodLines(tasks: Summary[], open: Work[]): string[] {
  const days = new Set([...tasks.slice(0, 1), ...tasks.slice(-1)].map(task => dayOf(task.lastTime)))
  const counts = `${plural(tasks.length, 'task')} in ${plural(new Set(tasks.map(task => task.sessionId)).size, 'session')}`
  const lines = [tasks.length > 0 ? `# ${[...days].join(' to ')}: ${counts}` : 'No task in that time.', '']
  lines.push(open.length > 0 ? '## Still open' : 'Nothing is open in this clone.')
  for (const work of open) {
    const notes = [...(work.last.branch ? [`on ${asCode(work.last.branch)}`] : []), ...whyOpen(work).map(asProse)]
    lines.push(entryOf(work.first, notes), ...some('  - Todos', work.todos))
  }
  for (const [branch, own] of Map.groupBy(tasks.toReversed(), task => task.branch)) {
    const sessions = [...Map.groupBy(own.reverse(), task => task.sessionId).values()]
    const talks = sessions.flatMap(session => (session.some(isChange) ? [] : session.slice(0, 1)))
    const questions = talks.reverse().map(({ id, intent }) => `[${id.slice(0, 8)}] ${intent}`)
    lines.push('', `## ${branch ? asCode(branch) : 'No branch known'}`)
    lines.push(...sessions.flatMap(sessionLines), ...some('- With no change', questions))
  }
  return lines
}

/** A session goes by its largest change. */
function sessionLines(session: Summary[]): string[] {
  const [main, ...others] = session.filter(isChange).sort((a, b) => b.files.length - a.files.length)
  if (!main) return []
  const commits = session.flatMap(task => task.commits.map(({ subject }) => subject))
  const counts = Object.entries({ file: filesOfAll(session).length, commit: commits.length })
  const notes = counts.flatMap(([noun, count]) => (count > 0 ? plural(count, noun) : []))
  const [subjects, titles] = [commits.filter(subject => subject !== main.intent), others.map(task => task.intent)]
  const said = main.conclusion ? [`  > ${asProse(clip(gistLineOf(main.conclusion), 160))}`] : []
  return [entryOf(main, notes), ...some('  - Commits', subjects), ...some('  - Also', titles), ...said].slice(0, 2)
}

function isChange({ files, commits }: Summary): boolean {
  return files.length + commits.length > 0
}

function entryOf({ id, intent, lastTime }: Summary, notes: string[]): string {
  const noted = notes.length > 0 ? ` (${notes.join(', ')})` : ''
  return `- ${dayOf(lastTime)} [${id.slice(0, 8)}] ${asProse(clip(intent, 100))}${noted}`
}

function some(label: string, items: string[]): string[] {
  const shown = items.map(text => asProse(clip(text, 80)))
  return items.length > 0 ? [`${label}: ${listed(shown, 3, '; ')}`] : []
}
