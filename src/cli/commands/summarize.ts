import { summaryLines } from '../../app/find/render.ts'
import { tasksIn } from '../../engine/feed-log.ts'
import { learn } from '../../engine/learn.ts'
import { findRepo } from '../../git/git.ts'
import { RECORD_TYPES } from '../../memories/index.ts'
import type { Summary } from '../../memories/summaries/record.ts'
import { summaryIn } from '../../memories/summaries/record.ts'
import { scratchDb } from '../../store/open.ts'
import type { Io, JsonOption } from '../io.ts'
import { chosenLogs, forEachLog } from '../logs.ts'
import { show } from '../show.ts'

export async function summarize(io: Io, named: string[], options: JsonOption): Promise<void> {
  // Inside a repository, changes that are still there can be traced to their symbols.
  const tree = await findRepo(io.cwd).then(
    repo => ({ repo, db: scratchDb(RECORD_TYPES) }),
    () => ({}),
  )
  const found: { log: string; summary: Summary }[] = []
  await forEachLog(io, await chosenLogs(io, named, 'newest'), async log => {
    for await (const task of tasksIn(log)) found.push({ log, summary: summaryIn((await learn(task, tree)).entries) })
  })
  const entries = found.map(({ log, summary: { id, sessionId, intent, steps, files, verified, stepCount } }) => ({
    log,
    id,
    sessionId,
    intent,
    steps,
    changedFiles: files.map(file => file.path),
    changes: files,
    verified,
    stepCount,
  }))
  if (found.length > 0 || options.json)
    show(io, options, entries, () => [found.map(({ summary }) => summaryLines(summary).join('\n')).join('\n\n')])
}
