import type { FoundTask } from '../../app/find/lookup.ts'
import { repairLines, summaryLines } from '../../app/find/render.ts'
import { resolveId } from '../../app/find/resolve.ts'
import { playbookSteps } from '../../memories/summaries/steps-by-role.ts'
import type { Memory } from '../../engine/memory.ts'
import { episodesOfTask } from '../../memories/compacted-steps/record.ts'
import { summaryOf } from '../../store/lessons.ts'
import { repairsOfTasks } from '../../memories/repairs/known.ts'
import { percent } from '../../base/text.ts'
import type { Io, JsonOption } from '../io.ts'
import { show } from '../show.ts'
import { withMemory } from '../with-memory.ts'

type Options = JsonOption & { level: 'summary' | 'playbook' | 'raw' }

export function inspect(io: Io, prefix: string, options: Options): Promise<void> {
  return withMemory(io, async memory => {
    const item = resolveId(memory.db, prefix, '"tmem list" and "tmem lookup" show ids')
    const format = { json: options.json || options.level === 'raw' }
    if ('repair' in item) show(io, format, item.repair, repairLines)
    else if ('episode' in item) show(io, format, item.episode, ({ label, output }) => [label, output])
    else await inspectTask(io, memory, item, options)
  })
}

async function inspectTask(io: Io, memory: Memory, { id, task, trace }: FoundTask, options: Options): Promise<void> {
  const { db } = memory
  const taskIds = trace?.playbooks.map(playbook => playbook.id) ?? [task.id]
  const repairs = repairsOfTasks(db, taskIds)
  if (options.level === 'raw') {
    const summaries = taskIds.flatMap(taskId => summaryOf(db, taskId) ?? [])
    const episodes = taskIds.flatMap(taskId => episodesOfTask(db, taskId))
    return show(io, { json: true }, { id, summaries, playbooks: trace?.playbooks ?? [], repairs, episodes }, () => [])
  }
  const probe = trace && (await memory.prober().probe(trace.playbook))
  const sessions = [...new Set(trace?.playbooks.map(({ sessionId }) => sessionId) ?? [task.sessionId])]
  const state = {
    id,
    status: probe?.status ?? 'summary',
    reasons: probe?.reasons ?? [],
    mergeCount: trace?.mergeCount,
    confidence: trace?.confidence,
    sessions,
  }
  const stateLines = trace
    ? [
        `- Trace ${id}: ${[state.status, ...state.reasons].join('; ')}`,
        ...(trace.mergeCount > 1
          ? [
              `- Done ${trace.mergeCount} times (confidence ${percent(trace.confidence)}), in sessions ${sessions.join(', ')}`,
            ]
          : []),
      ]
    : [`- Summary ${id}: not a trace`]
  if (options.level === 'summary')
    return show(io, options, { ...task, ...state }, () => [...summaryLines(task), ...stateLines])
  const { intent, steps, files } = trace?.playbook ?? {
    ...task,
    steps: 'verified' in task ? playbookSteps(task) : task.steps,
  }
  show(io, options, { ...state, intent, L0: steps, L1: files, L2: repairs }, () => [
    `## ${intent}`,
    ...stateLines,
    `- From session ${trace?.playbook.sessionId ?? task.sessionId}`,
    '\n### L0: steps',
    ...steps.map(({ role, text }) => `- ${role}: ${text}`),
    '\n### L1: what changes together',
    ...files.map(
      ({ path, symbols }) => `- ${probe?.renamed[path] ?? path}${symbols.length > 0 ? `: ${symbols.join(', ')}` : ''}`,
    ),
    '\n### L2: repairs',
    ...(repairs.length > 0 ? repairs.flatMap(repairLines) : ['None.']),
  ])
}
