import { posix } from 'node:path'
import type { AnalysedStep } from '../../analysis/effects.ts'
import { phrase } from '../../base/phrases.ts'
import type { HintContext } from '../kind.ts'
import { answered } from '../repair-hint.ts'
import { sessionNamed } from '../wording.ts'
import type { WrongPath } from './record.ts'

const MOST_PATHS = 3

export async function adviseOnStep(context: HintContext, step: AnalysedStep): Promise<void> {
  const { task, hasTold, say } = context
  const missing = step.lookups?.missing.slice(0, MOST_PATHS) ?? []
  // A command that was run in the wrong folder has been told so, and its paths were right.
  if (missing.length === 0 || hasTold(answered(step.callId))) return
  const topicOf = ({ wrong }: WrongPath): string => `${task.id} path ${wrong}`
  const known: WrongPath[] = []
  for (const path of missing) {
    const record = await rightPathFor(context, path)
    if (record && !hasTold(topicOf(record)) && !step.lookups?.found.includes(record.right)) known.push(record)
  }
  if (known.length === 0) return
  say({
    wording: {
      head: known.map(({ wrong, right }) => `${wrong} was sought here before. What was then used: ${right}`),
      foot: [`From the repository root. Seen in ${sessionNamed(known[0]?.sessionId ?? '')}.`],
    },
    why: phrase('whyWrongPath'),
    memories: known.map(({ id }) => id),
    topics: known.map(topicOf),
    files: known.map(({ right }) => right),
    expectations: known.map(({ id, right }) => ({
      memory: id,
      resultOf: (_effects, steps) =>
        steps.some(({ lookups }) => lookups?.found.includes(right)) ? 'adopted' : 'ignored',
    })),
  })
}

/** What is known of a folder holds for a file in it too, where the tree shows that file. */
async function rightPathFor({ memory, isWrong }: HintContext, path: string): Promise<WrongPath | undefined> {
  const tree = memory.tree()
  for (const sought of tree ? [path, posix.dirname(path)] : [path]) {
    const sql = `SELECT data FROM wrong_paths WHERE wrong = ? GROUP BY id ORDER BY count(*) DESC, max(time) DESC LIMIT 5`
    for (const record of memory.db.records<WrongPath>(sql, sought).filter(({ id }) => !isWrong(id))) {
      const right = record.right + path.slice(sought.length)
      const found = tree ? (await tree.locate(right))?.path : right
      if (found) return { ...record, wrong: path, right: found }
    }
  }
  return undefined
}
