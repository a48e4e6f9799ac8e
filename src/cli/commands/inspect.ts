import { fixesOfTasks } from '../../app/find/fixes.ts'
import { type FoundTask, isMarked } from '../../app/find/lookup.ts'
import { memoryLines, requestLines, wholeTaskLines } from '../../app/find/render.ts'
import { resolveIdOrSession } from '../../app/find/resolve.ts'
import { sessionLines } from '../../app/find/session.ts'
import { percent } from '../../base/text.ts'
import { STATUS_WORDS } from '../../evidence/playbooks/traces.ts'
import { wrongIdsOf } from '../../evidence/standing.ts'
import { SUMMARY } from '../../evidence/summaries/record.ts'
import { stepsByRole } from '../../evidence/summaries/steps-by-role.ts'
import { compactedStepsOfTask } from '../../memories/compacted-steps/record.ts'
import { probe } from '../../memories/playbooks/probe.ts'
import { recordOf } from '../../store/records.ts'
import type { MemoryCli } from '../io.ts'
import { MARK } from '../task-lines.ts'

type Options = { level: 'summary' | 'playbook' | 'raw' }

export default async function inspect(cli: MemoryCli, prefix: string, options: Options): Promise<void> {
  const item = resolveIdOrSession(cli.memory.db, prefix, '"tmem list" and "tmem lookup" show ids')
  const wrong = wrongIdsOf(cli.memory.db)
  if ('session' in item) {
    const titled = item.session.map(task => (wrong.has(task.id) ? { ...task, intent: `${MARK} ${task.intent}` } : task))
    const data = item.session.map(task => ({ ...task, isWrong: wrong.has(task.id) }))
    cli.show(data, () => [...sessionLines(titled), ...requestLines(titled)])
  } else if ('type' in item) {
    const isWrong = isMarked(item, wrong)
    cli.show(Object.assign({ isWrong }, item.record), () => [
      ...(isWrong ? [MARK] : []),
      ...memoryLines(cli.memory.db, item),
    ])
  } else await inspectTask(cli, item, wrong, options)
}

async function inspectTask(cli: MemoryCli, found: FoundTask, wrong: Set<string>, options: Options): Promise<void> {
  const { db } = cli.memory
  const { id, task, trace, isWrong } = found
  const mark = isWrong ? [MARK] : []
  const taskIds = trace?.playbooks.map(playbook => playbook.id) ?? [task.id]
  const fixes = fixesOfTasks(db, taskIds)
  const repairs = fixes.map(fix => fix.record)
  if (options.level === 'raw') {
    const summaries = taskIds.flatMap(taskId => recordOf(db, SUMMARY, taskId) ?? [])
    const episodes = taskIds.flatMap(taskId => compactedStepsOfTask(db, taskId))
    return cli.show({ id, summaries, playbooks: trace?.playbooks ?? [], repairs, episodes }, () => [])
  }
  const probed = trace && (await probe(db, cli.memory.tree(), trace.playbook))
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
    return cli.show({ ...task, ...state }, () => [...mark, ...wholeTaskLines(db, found, wrong), '', ...stateLines])
  const { intent, steps, files } = trace?.playbook ?? {
    ...task,
    steps: 'verified' in task ? stepsByRole(task) : task.steps,
  }
  cli.show({ ...state, intent, L0: steps, L1: files, L2: repairs }, () => [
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
