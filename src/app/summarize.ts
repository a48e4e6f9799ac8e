import { tasksIn } from '../engine/feed-log.ts'
import { learn } from '../engine/learn.ts'
import { type Summary, summaryIn } from '../evidence/summaries/record.ts'
import type { Repo } from '../git/git.ts'
import { RECORD_TYPES } from '../memories/index.ts'
import { isChosen } from '../store/choices.ts'
import type { Db } from '../store/db.ts'
import { scratchDb } from '../store/open.ts'

/**
 * A log's tasks, stored nowhere. Inside a repository, changes that are still there are traced to their symbols.
 * What was forgotten in `known` is left out.
 */
export async function* summariesIn(log: string, repo: Repo | undefined, known?: Db): AsyncGenerator<Summary> {
  const context = repo ? { repo, db: scratchDb(RECORD_TYPES) } : {}
  for await (const task of tasksIn(log, undefined, known)) {
    if (!known || !isChosen(known, 'forgotten', task.id)) yield summaryIn((await learn(task, context)).entries)
  }
}
