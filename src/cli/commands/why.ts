import { gistLineOf } from '../../analysis/task/title.ts'
import { findWithoutTrace } from '../../app/find/lookup.ts'
import { placeOf, tasksBehind } from '../../app/find/why.ts'
import { TmemError } from '../../base/errors.ts'
import { clip, plural } from '../../base/text.ts'
import { wrongIdsOf } from '../../evidence/standing.ts'
import { existsInTree } from '../../git/tree.ts'
import type { Io, JsonOption } from '../io.ts'
import { show } from '../show.ts'
import { taskLines } from '../task-lines.ts'
import { repoPathOf, withMemory } from '../with-memory.ts'

const LONGEST_SHOWN = 400

export function why(io: Io, given: string, options: JsonOption & { limit?: number }): Promise<void> {
  return withMemory(io, async memory => {
    const place = placeOf(given)
    const file = repoPathOf(io, memory, place.file)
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
    show(io, options, data, () => [
      ...data.flatMap(task =>
        taskLines(task, [task.conclusion && `The agent said: ${clip(gistLineOf(task.conclusion), LONGEST_SHOWN)}`]),
      ),
      ...(more > 0 ? [`And ${plural(more, 'older task')}; --limit shows more.`] : []),
      ...(data.length === 0 ? [`No task is known to have changed ${given}.`] : []),
    ])
  })
}
