import { isSecretFile, redactDeep } from '../analysis/redact/index.ts'
import { secretsOf } from '../analysis/redact/session.ts'
import { analyseTask } from '../analysis/task/analyse.ts'
import { privateTextsIn, withoutPrivateTexts } from '../analysis/task/private-texts.ts'
import type { Task } from '../analysis/task/tasks.ts'
import { filesQuotedIn, withoutFiles } from '../analysis/task/without-files.ts'
import { guardsOf } from '../evidence/playbooks/guards.ts'
import { KINDS } from '../memories/index.ts'
import type { LearnContext } from '../memories/kind.ts'
import type { Entry } from '../store/record-type.ts'
import type { LearnedTask } from '../store/tasks.ts'
import type { PrivateFiles } from './private-files.ts'

/** What every kind makes of a task, ready to store. No kind sees what is in a private file. */
export async function learn(
  task: Task,
  context: Omit<LearnContext, 'learned' | 'guards'> = {},
  privateFiles?: PrivateFiles,
): Promise<LearnedTask> {
  const quoted = filesQuotedIn(task)
  const hidden = (await privateFiles?.among(quoted)) ?? new Set(quoted.filter(isSecretFile))
  const analysis = analyseTask(withoutFiles(task, hidden))
  const { db, repo, isLive } = context
  const guards = db && repo ? await guardsOf(db, repo, analysis.netEdits.files, isLive) : []
  const learned: Entry[] = []
  for (const kind of KINDS) learned.push(...((await kind.learn?.(analysis, { ...context, guards, learned })) ?? []))
  const texts = privateTextsIn(task, hidden)
  const entries = learned.map(({ type, record }) => ({ type, record: withoutPrivateTexts(record, texts) }))
  return { id: task.id, time: task.time, entries: await redactAndCut(entries, secretsOf(task)) }
}

/** Records as they may be stored or shown: secrets go first, and only then is text cut to size. */
export async function redactAndCut(entries: Entry[], known?: Set<string>): Promise<Entry[]> {
  const records = entries.map(({ record }) => record)
  const redacted = await redactDeep(records, known)
  return entries.flatMap(({ type }, i) => {
    const record = type.fit ? type.fit(redacted[i]) : redacted[i]
    return record === undefined ? [] : [{ type, record }]
  })
}
