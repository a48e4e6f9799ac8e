import { fixesOfTasks } from '../../app/find/fixes.ts'
import { type FoundTask, isMarked } from '../../app/find/lookup.ts'
import { memoryLines, requestLines, wholeTaskLines } from '../../app/find/render.ts'
import { resolveIdOrSession } from '../../app/find/resolve.ts'
import { sessionLines } from '../../app/find/session.ts'
import { percent } from '../../base/text.ts'
import type { Memory } from '../../engine/memory.ts'
import { STATUS_WORDS } from '../../evidence/playbooks/traces.ts'
import { wrongIdsOf } from '../../evidence/standing.ts'
import { SUMMARY } from '../../evidence/summaries/record.ts'
import { stepsByRole } from '../../evidence/summaries/steps-by-role.ts'
import { compactedStepsOfTask } from '../../memories/compacted-steps/record.ts'
import { probe } from '../../memories/playbooks/probe.ts'
import { recordOf } from '../../store/records.ts'
import type { Io, JsonOption } from '../io.ts'
import { show } from '../show.ts'
import { MARK } from '../task-lines.ts'
import { withMemory } from '../with-memory.ts'

type Options = JsonOption & { level: 'summary' | 'playbook' | 'raw' }

export function inspect(io: Io, prefix: string, options: Options): Promise<void> {
  return withMemory(io, async memory => {
    const item = resolveIdOrSession(memory.db, prefix, '"tmem list" and "tmem lookup" show ids')
    const format = { json: options.json || options.level === 'raw' }
    const wrong = wrongIdsOf(memory.db)
    if ('session' in item) {
      const titled = item.session.map(task =>
        wrong.has(task.id) ? { ...task, intent: `${MARK} ${task.intent}` } : task,
      )
      const data = item.session.map(task => ({ ...task, isWrong: wrong.has(task.id) }))
      show(io, format, data, () => [...sessionLines(titled), ...requestLines(titled)])
    } else if ('type' in item) {
      const isWrong = isMarked(item, wrong)
      show(io, format, Object.assign({ isWrong }, item.record), () => [
        ...(isWrong ? [MARK] : []),
        ...memoryLines(memory.db, item),
      ])
    } else await inspectTask(io, memory, item, options)
  })
}

async function inspectTask(io: Io, memory: Memory, found: FoundTask, options: Options): Promise<void> {
  const { db } = memory
  const { id, task, trace, isWrong } = found
  const mark = isWrong ? [MARK] : []
  const taskIds = trace?.playbooks.map(playbook => playbook.id) ?? [task.id]
  const fixes = fixesOfTasks(db, taskIds)
  const repairs = fixes.map(fix => fix.record)
  if (options.level === 'raw') {
    const summaries = taskIds.flatMap(taskId => recordOf(db, SUMMARY, taskId) ?? [])
    const episodes = taskIds.flatMap(taskId => compactedStepsOfTask(db, taskId))
    return show(io, { json: true }, { id, summaries, playbooks: trace?.playbooks ?? [], repairs, episodes }, () => [])
  }
  const probed = trace && (await probe(db, memory.tree(), trace.playbook))
  const sessions = [...new Set(trace?.playbooks.map(({ sessionId }) => sessionId) ?? [task.sessionId])]
  const state = {
    id,
    status: probed?.status ?? 'summary',
    reasons: probed?.reasons ?? [],
    mergeCount: trace?.mergeCount,
    confidence: trace?.confidence,
    sessions,
    isWrong,
  }
  const stateLines = trace
    ? [
        `- Playbook ${trace.id}: ${[STATUS_WORDS[probed?.status ?? 'L0'], ...state.reasons].join('; ')}`,
        ...(trace.mergeCount > 1
          ? [
              `- Done ${trace.mergeCount} times (confidence ${percent(trace.confidence)}), in sessions ${sessions.join(', ')}`,
            ]
          : []),
      ]
    : [`- Task ${id}`]
  if (options.level === 'summary')
    return show(io, options, { ...task, ...state }, () => [
      ...mark,
      ...wholeTaskLines(db, found, wrongIdsOf(db)),
      '',
      ...stateLines,
    ])
  const { intent, steps, files } = trace?.playbook ?? {
    ...task,
    steps: 'verified' in task ? stepsByRole(task) : task.steps,
  }
  show(io, options, { ...state, intent, L0: steps, L1: files, L2: repairs }, () => [
    ...mark,
    `## ${intent}`,
    ...stateLines,
    `- From session ${trace?.playbook.sessionId ?? task.sessionId}`,
    '\n### L0: steps',
    ...steps.map(({ role, text }) => `- ${role}: ${text}`),
    '\n### L1: what changes together',
    ...files.map(
      ({ path, symbols }) => `- ${probed?.renamed[path] ?? path}${symbols.length > 0 ? `: ${symbols.join(', ')}` : ''}`,
    ),
    '\n### L2: repairs',
    ...(repairs.length > 0 ? fixes.flatMap(fix => memoryLines(db, fix)) : ['None.']),
  ])
}
