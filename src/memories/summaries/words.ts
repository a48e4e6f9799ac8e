import { baseName, isWithin } from '../../analysis/paths.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { isWrapUp } from '../../analysis/task/prompts.ts'
import type { Turn } from '../../analysis/task/tasks.ts'
import { MOST } from '../../evidence/summaries/record.ts'
import { withoutBytes } from '../../evidence/summaries/request.ts'

/** A line that leads in to a step which never came. */
const ANNOUNCES = /^.{0,200}[:：]$/
const MOST_LAST_STEPS = 3

/** What the user and the agent said in a task. */
export function wordsOf({ task, timeline, netEdits }: TaskAnalysis) {
  const closed = task.turns.filter(turn => turn.closing)
  const edits = netEdits.edits.map(edit => edit.position)
  const commits = timeline.flatMap(effect => (effect.is === 'tree' && effect.op === 'commit' ? effect.position : []))
  const telling = closed.filter(turn => turn === task.turns[0] || tellsOfWork(turn, edits, commits))
  const main = mainTurn(telling, edits) ?? closed.at(-1)
  const last = task.turns.at(-1)
  // A job that ends can wake the model after its closing message.
  const isCutShort = !last?.closing || last.end !== task.steps.length || (task.ending ?? 'completed') !== 'completed'
  const prompted = task.turns.filter((turn, i) => i > 0 && turn.prompt).slice(-MOST.followUps)
  const touched = timeline
    .filter(effect => effect.position > task.steps.length - MOST_LAST_STEPS)
    .flatMap(effect => ('path' in effect && !netEdits.isScratch(effect.path) ? effect : []))
    .map(({ is, path }) => `${is === 'read' ? 'read' : 'edited'} ${path}`)
  return {
    followUps: prompted.map(turn => withoutBytes(turn.prompt)),
    replies: [...task.turns.slice(0, 1), ...prompted].map(turn => turn.closing),
    conclusion: main?.closing ?? '',
    otherClosings: closed
      .filter(turn => turn !== main)
      .slice(-MOST.otherClosings)
      .map(turn => turn.closing),
    reports: task.reports.slice(-MOST.reports),
    isCutShort,
    ending: task.ending,
    ...(isCutShort && { lastWords: last?.remarks, lastSteps: [...new Set(touched)].slice(-MOST_LAST_STEPS) }),
    hasTodos: task.openTodos !== undefined,
    openTodos: task.openTodos?.slice(0, MOST.todos) ?? [],
  }
}

/** "Committed and pushed" or "The build has finished" is the last word on many a task, and the least telling. */
function tellsOfWork({ prompt, closing, start, end = 0 }: Turn, edits: number[], commits: number[]): boolean {
  const isOwn = (position: number): boolean => position > start && position <= end
  return !isWrapUp(prompt) && !ANNOUNCES.test(closing) && (edits.some(isOwn) || !commits.some(isOwn))
}

function mainTurn(telling: Turn[], edits: number[]): Turn | undefined {
  const last = telling.at(-1)
  const work = edits.length > 0 ? turnWithMost(edits, telling) : telling.findLast(turn => turn.prompt)
  if (!last || !work) return last
  const onlyTalks = edits.length > 0 && last.start === last.end
  return onlyTalks || last.closing.length * 3 < work.closing.length ? work : last
}

/** The turn that accounts for most of the edits, as against a later touch-up. */
function turnWithMost(edits: number[], turns: Turn[]): Turn | undefined {
  const byTurn = Map.groupBy(edits, position => turns.find(({ end = 0 }) => end >= position))
  return [...byTurn].sort(([, a], [, b]) => a.length - b.length).at(-1)?.[0]
}

/** The files behind an answer: those that were read, and first the ones that the answer names. */
export function sourcesOf({ task, timeline, netEdits }: TaskAnalysis): string[] {
  if (netEdits.files.length > 0) return []
  const answer = task.turns.map(turn => turn.closing).join('\n')
  const read = timeline
    .flatMap(effect => (effect.is === 'read' && !effect.step.lookups?.missing.includes(effect.path) ? effect.path : []))
    .filter(path => path && !isWithin(path, '.git') && !netEdits.isScratch(path))
  return [...new Set([...read.filter(path => answer.includes(baseName(path))), ...read])].slice(0, MOST.sources)
}
