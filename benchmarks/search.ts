// Learns from every log into one memory, then asks for each task by its prompt, and asks unrelated things.
import { learn } from '../src/engine/engine.ts'
import { lookup } from '../src/app/find/lookup.ts'
import { tasksIn } from '../src/engine/feed-log.ts'
import { tracesFor } from '../src/memories/playbooks/match.ts'
import { saveLesson } from '../src/store/lessons.ts'
import { scratchDb } from '../src/store/open.ts'
import { percent } from '../src/base/text.ts'
import { foldersFromArguments, logsIn } from './data.ts'
import { EVERYDAY_PROMPTS } from './everyday-prompts.ts'

const db = scratchDb()
const asked: { id: string; prompt: string }[] = []
for (const log of foldersFromArguments('<folder of logs>...').flatMap(logsIn)) {
  for await (const task of tasksIn(log)) {
    saveLesson(db, await learn(task), false)
    asked.push({ id: task.id, prompt: task.prompt.trim() })
  }
}

const find = (text: string) => lookup(db, { text, kinds: ['task'], limit: 10 })
const forms = {
  'whole prompts': (prompt: string) => prompt,
  'title lines': (prompt: string) => prompt.split('\n', 1)[0] ?? '',
}
for (const [name, queryOf] of Object.entries(forms)) {
  const ranks: number[] = []
  for (const { id, prompt } of asked) {
    const at = (await find(queryOf(prompt))).findIndex(found => 'task' in found && found.task.id === id)
    ranks.push(at < 0 ? Number.POSITIVE_INFINITY : at + 1)
  }
  const within = (rank: number) => percent(ranks.filter(own => own <= rank).length / ranks.length)
  const mrr = ranks.reduce((sum, rank) => sum + 1 / rank, 0) / ranks.length
  console.log(`${asked.length} ${name}: Recall@1 ${within(1)}, Recall@3 ${within(3)}, MRR ${mrr.toFixed(3)}`)
}

const recalled: string[] = []
const answered: string[] = []
for (const prompt of EVERYDAY_PROMPTS) {
  if ((await tracesFor(db, prompt)).length > 0) recalled.push(prompt)
  if ((await find(prompt)).length > 0) answered.push(prompt)
}
console.log(
  `${EVERYDAY_PROMPTS.length} unrelated prompts: ${recalled.length} recall a playbook, ${answered.length} get a lookup result`,
)
for (const prompt of new Set([...recalled, ...answered])) console.log(`  ${prompt}`)
