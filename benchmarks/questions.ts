/** Usage: node benchmarks/questions.ts <folder with a folder of logs for each repository> <questions.json> */

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { lookup, TASK_TYPES } from '../src/app/find/lookup.ts'
import { percent } from '../src/base/text.ts'
import { tasksIn } from '../src/engine/feed-log.ts'
import { learn } from '../src/engine/learn.ts'
import { RECORD_TYPES } from '../src/memories/index.ts'
import { scratchDb } from '../src/store/open.ts'
import { saveTask } from '../src/store/tasks.ts'
import { logsIn } from './data.ts'

/** `sessions` are the ends of the right sessions' ids; there are none for work that was never done. */
interface Question {
  set: string
  query: string
  sessions: string[]
}

const [folder, file] = process.argv.slice(2)
if (!folder || !file) throw new Error('Give the folder of sessions and the file of questions')
const questions: Question[] = JSON.parse(readFileSync(file, 'utf8'))
const ranks: number[] = []
const invented: boolean[] = []

for (const [set, own] of Map.groupBy(questions, question => question.set)) {
  const db = scratchDb(RECORD_TYPES)
  for (const log of logsIn(join(folder, set))) {
    for await (const task of tasksIn(log)) {
      const learned = await learn(task, { db })
      await db.write(() => saveTask(db, learned, false))
    }
  }
  for (const { query, sessions } of own) {
    const found = await lookup(db, { text: query, kinds: TASK_TYPES, limit: 5 })
    if (sessions.length === 0) invented.push(found.length > 0)
    else ranks.push(found.findIndex(item => 'task' in item && sessions.some(end => item.task.sessionId.endsWith(end))))
  }
}

const share = <Item>(all: Item[], holds: (item: Item) => boolean): string =>
  `${all.filter(holds).length} of ${all.length} (${percent(all.filter(holds).length / all.length)})`
console.log(`Right session first: ${share(ranks, rank => rank === 0)}`)
console.log(`In the first five: ${share(ranks, rank => rank >= 0)}`)
console.log(`Results for work never done: ${share(invented, Boolean)}`)
