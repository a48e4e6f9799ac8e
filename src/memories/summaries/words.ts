import { baseName, isOutside } from '../../analysis/paths.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { isWrapUp } from '../../analysis/task/prompts.ts'
import { MOST, type Summary } from './record.ts'

/** What the user and the agent said in a task. */
export function wordsOf({
  task,
}: TaskAnalysis): Pick<
  Summary,
  'followUps' | 'conclusion' | 'otherClosings' | 'reports' | 'isCutShort' | 'hasTodos' | 'openTodos'
> {
  const closed = task.turns.filter(turn => turn.closing)
  // "Committed and pushed." is the last word on many a task, and the least telling.
  const main = closed.findLast(turn => turn === task.turns[0] || !isWrapUp(turn.prompt)) ?? closed.at(-1)
  return {
    followUps: task.turns
      .slice(1)
      .slice(-MOST.followUps)
      .map(turn => turn.prompt),
    conclusion: main?.closing ?? '',
    otherClosings: closed
      .filter(turn => turn !== main)
      .slice(-MOST.otherClosings)
      .map(turn => turn.closing),
    reports: task.reports.slice(-MOST.reports),
    isCutShort: !task.turns.at(-1)?.closing,
    hasTodos: task.openTodos !== undefined,
    openTodos: task.openTodos?.slice(0, MOST.todos) ?? [],
  }
}

/** The files behind an answer: those that were read, and first the ones that the answer names. */
export function sourcesOf({ task, timeline, netEdits }: TaskAnalysis): string[] {
  if (netEdits.files.length > 0) return []
  const answer = task.turns.map(turn => turn.closing).join('\n')
  const read = [...new Set(timeline.flatMap(effect => (effect.is === 'read' ? [effect.path] : [])))].filter(
    path => path && !isOutside(path) && !netEdits.isScratch(path),
  )
  return [...new Set([...read.filter(path => answer.includes(baseName(path))), ...read])].slice(0, MOST.sources)
}
