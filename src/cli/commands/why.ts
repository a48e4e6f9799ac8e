import { gistLineOf } from '../../analysis/task/title.ts'
import { findWithoutTrace } from '../../app/find/lookup.ts'
import { placeOf, tasksBehind } from '../../app/find/why.ts'
import { TmemError } from '../../base/errors.ts'
import { clip, plural } from '../../base/text.ts'
import { wrongIdsOf } from '../../evidence/standing.ts'
import { existsInTree } from '../../git/tree.ts'
import type { MemoryCli } from '../io.ts'
import { taskLines } from '../task-lines.ts'

const LONGEST_SHOWN = 400

export default async function why(cli: MemoryCli, given: string, options: { limit?: number }): Promise<void> {
  const { memory } = cli
  const place = placeOf(given)
  const file = cli.pathOf(place.file)
  const ids = await tasksBehind(memory, { ...place, file })
  if (ids.length === 0 && !existsInTree(memory.repo, file))
    throw new TmemError(`${place.file} does not exist, and no task is known to have changed it`)
  const wrong = wrongIdsOf(memory.db)
  const data = ids
    .slice(0, options.limit)
    .flatMap(id => findWithoutTrace(memory.db, id, wrong) ?? [])
    .map(({ id, task: { intent, sessionId, time }, answer, isWrong }) => ({
      id,
      intent,
      sessionId,
      time,
      conclusion: answer,
      isWrong,
    }))
  const more = ids.length - (options.limit ?? ids.length)
  cli.show(data, () => [
    ...data.flatMap(task =>
      taskLines(task, [task.conclusion && `The agent said: ${clip(gistLineOf(task.conclusion), LONGEST_SHOWN)}`]),
    ),
    ...(more > 0 ? [`And ${plural(more, 'older task')}; --limit shows more.`] : []),
    ...(data.length === 0 ? [`No task is known to have changed ${given}.`] : []),
  ])
}
