import { gistLineOf } from '../../analysis/task/title.ts'
import { lookup, TASK_TYPES } from '../../app/find/lookup.ts'
import { placeOf, tasksBehind } from '../../app/find/why.ts'
import { dayOf } from '../../base/dates.ts'
import { clip, listed } from '../../base/text.ts'
import { probe } from '../../memories/playbooks/probe.ts'
import type { Io, JsonOption } from '../io.ts'
import { show } from '../show.ts'
import { repoPathOf, withMemory } from '../with-memory.ts'

export function lookupWork(
  io: Io,
  text: string,
  options: JsonOption & { file?: string; limit: number },
): Promise<void> {
  return withMemory(io, async memory => {
    const place = options.file ? placeOf(options.file) : undefined
    const among = place && (await tasksBehind(memory, { ...place, file: repoPathOf(io, memory, place.file) }))
    const tree = memory.tree()
    const results = []
    for (const found of await lookup(memory.db, { text, among, kinds: TASK_TYPES, limit: options.limit })) {
      if ('type' in found) continue
      const { id, task, trace, score, passage } = found
      const probed = trace && (await probe(memory.db, tree, trace.playbook))
      results.push({
        id,
        intent: task.intent,
        sessionId: task.sessionId,
        time: task.time,
        conclusion: 'conclusion' in task ? task.conclusion : '',
        passage,
        files: task.files.map(({ path }) => probed?.renamed[path] ?? path),
        score,
        status: probed?.status ?? 'summary',
        reasons: probed?.reasons ?? [],
      })
    }
    show(io, options, results, all =>
      all.length === 0
        ? [text.trim() || options.file ? 'Nothing matches.' : 'No task is stored yet.']
        : all.flatMap(({ id, time, intent, passage, conclusion, files, sessionId, reasons }) => {
            const said = passage || clip(gistLineOf(conclusion), 280)
            const lines = [
              said !== intent && said && `“${said}”`,
              clip(files.join(', '), 200),
              listed(reasons, 2, '; '),
              `session ${sessionId}`,
            ]
            return [
              [id, time > 0 && dayOf(time), intent].filter(Boolean).join('  '),
              ...lines.filter(Boolean).map(line => `    ${line}`),
            ]
          }),
    )
  })
}
