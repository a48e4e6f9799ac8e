import { lookup, TASK_TYPES } from '../../app/find/lookup.ts'
import { TmemError } from '../../base/errors.ts'
import { clip } from '../../base/text.ts'
import { probe } from '../../memories/playbooks/probe.ts'
import type { Io, JsonOption } from '../io.ts'
import { show } from '../show.ts'
import { repoPathOf, withMemory } from '../with-memory.ts'

export function lookupWork(
  io: Io,
  text: string,
  options: JsonOption & { file?: string; limit: number },
): Promise<void> {
  if (text.trim() === '' && !options.file)
    throw new TmemError('There is nothing to look up', 'Give some words, or --file <path>')
  return withMemory(io, async memory => {
    const file = options.file && repoPathOf(io, memory, options.file)
    const tree = memory.tree()
    const results = []
    for (const found of await lookup(memory.db, { text, file, kinds: TASK_TYPES, limit: options.limit })) {
      if ('step' in found) continue
      const { id, task, trace, score } = found
      const probed = trace && (await probe(memory.db, tree, trace.playbook))
      const files = task.files.map(({ path }) => probed?.renamed[path] ?? path)
      results.push({
        id,
        intent: task.intent,
        sessionId: task.sessionId,
        files,
        score,
        status: probed?.status ?? 'summary',
        reasons: probed?.reasons ?? [],
      })
    }
    show(io, options, results, all =>
      all.length === 0
        ? ['Nothing matches.']
        : all.flatMap(({ id, status, intent, files, sessionId, reasons }) => [
            `${id}  ${status}  ${intent}`,
            ...[clip(files.join(', '), 200), ...reasons, `session ${sessionId}`]
              .filter(Boolean)
              .map(line => `    ${line}`),
          ]),
    )
  })
}
