import { gistLineOf } from '../../analysis/task/title.ts'
import { lookup, TASK_TYPES } from '../../app/find/lookup.ts'
import { placeOf, tasksBehind } from '../../app/find/why.ts'
import { periodOf } from '../../base/dates.ts'
import { clip, listed } from '../../base/text.ts'
import { probe } from '../../memories/playbooks/probe.ts'
import type { MemoryCli } from '../io.ts'
import { taskLines } from '../task-lines.ts'

export default async function lookupWork(
  cli: MemoryCli,
  words: string[],
  options: { file?: string; since?: string; until?: string; limit: number },
): Promise<void> {
  const text = words.join(' ')
  const period = periodOf(options)
  const { memory } = cli
  const place = options.file ? placeOf(options.file) : undefined
  const among = place && (await tasksBehind(memory, { ...place, file: cli.pathOf(place.file) }))
  const tree = memory.tree()
  const results = []
  for (const found of await lookup(memory.db, { text, among, period, kinds: TASK_TYPES, limit: options.limit })) {
    if ('type' in found) continue
    const { id, task, trace, score, passage, answer, isWrong } = found
    const probed = trace && (await probe(memory.db, tree, trace.playbook))
    results.push({
      id,
      intent: task.intent,
      sessionId: task.sessionId,
      time: task.time,
      conclusion: answer,
      passage,
      files: task.files.map(({ path }) => probed?.renamed[path] ?? path),
      score,
      isWrong,
      status: probed?.status ?? 'summary',
      reasons: probed?.reasons ?? [],
    })
  }
  const isNarrowed = text.trim() || options.file || options.since || options.until
  cli.show(results, all =>
    all.length === 0
      ? [isNarrowed ? 'Nothing matches.' : 'No task is stored yet.']
      : all.flatMap(result => {
          const said = result.passage || clip(gistLineOf(result.conclusion), 280)
          const files = clip(result.files.join(', '), 200)
          return taskLines(result, [
            said !== result.intent && said && `“${said}”`,
            files,
            listed(result.reasons, 2, '; '),
          ])
        }),
  )
}
