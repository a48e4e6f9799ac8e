import { isWithin } from '../analysis/paths.ts'
import type { Task } from '../analysis/task/tasks.ts'
import { storedTasks } from '../evidence/summaries/stored.ts'
import { pathsUnder } from '../git/repo-paths.ts'
import { areWorktreesOfOneRepo, rootOf } from '../git/tree.ts'
import type { Hint, Sources } from '../memories/kind.ts'
import { openLog } from '../sessions/open.ts'
import type { Db } from '../store/db.ts'
import { DEFAULT_CONFIG } from './config.ts'
import { Engine } from './engine.ts'

export interface Listener {
  sources: Sources
  /** `n` is the step that the hint follows; for a prompt, the step that it comes before. */
  hear(hint: Hint, task: Task, n: number): void
}

/**
 * Feeds a log to the engine and yields each task as it ends. A listener must hear what a live session would, so
 * then a task is yielded at each turn's end. A damaged log throws after the work that came before the damage.
 * Tasks that `db` already knows keep their bounds. `formerRoots`, outer ones first, are roots that the disk no longer shows.
 */
export async function* tasksIn(
  log: string,
  listener?: Listener,
  db: Db | undefined = listener?.sources.db,
  formerRoots: string[] = [],
): AsyncGenerator<Task> {
  const { header, items } = await openLog(log)
  const root = formerRoots.findLast(root => isWithin(header.cwd.replaceAll('\\', '/'), root.replaceAll('\\', '/')))
  const home = root ?? rootOf(header.cwd)
  const engine = new Engine(header, pathsUnder(home), DEFAULT_CONFIG, db && storedTasks(db))
  let last = 0
  const visited = new Set([header.cwd])
  const followMove = (cwd: string): void => {
    if (!visited.has(cwd) && areWorktreesOfOneRepo(rootOf(cwd), home)) engine.paths.addRoot(rootOf(cwd))
    visited.add(cwd)
  }
  const advise = async (n: number, ask: (sources: Sources, task: Task) => Promise<Hint[]>): Promise<void> => {
    const task = engine.openTask
    if (listener && task) for (const hint of await ask(listener.sources, task)) listener.hear(hint, task, n)
  }
  const endReply = (): Promise<void> => advise(last, sources => engine.adviseOnReply(sources))
  try {
    for await (const item of items) {
      if (listener && item.type !== 'hint' && !(item.type === 'step' && item.joinsReply)) await endReply()
      if (item.type === 'prompt') {
        engine.addPrompt(item)
        await advise(last + 1, (sources, task) => engine.adviseOnPrompt(sources, task, item))
      } else if (item.type === 'step') {
        followMove(item.cwd)
        const { step } = engine.addStep(item)
        last = Math.max(last, item.n)
        const n = item.kind === 'shell' && item.startedBy ? last : item.n
        if (listener) await advise(n, (sources, task) => engine.adviseOnStep(sources, task, step))
      } else engine.note(item)
      if (item.type === 'compaction' && item.how === 'summary')
        await advise(last + 1, (sources, task) => engine.adviseAfterCompaction(sources, [], task.lastTime))
      for (const task of engine.takeUnlearned(!!listener && item.type === 'turn-end')) yield task
    }
    await endReply()
  } catch (error) {
    yield* engine.takeUnlearned(true).filter(task => task.steps.length > 0)
    throw error
  }
  yield* engine.takeUnlearned(true)
}
