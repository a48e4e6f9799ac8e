import { gistLineOf } from '../../analysis/task/title.ts'
import { findTask } from '../../app/find/lookup.ts'
import { placeOf, tasksBehind } from '../../app/find/why.ts'
import { dayOf } from '../../base/dates.ts'
import { TmemError } from '../../base/errors.ts'
import { clip, plural } from '../../base/text.ts'
import { existsInTree } from '../../git/tree.ts'
import type { Io, JsonOption } from '../io.ts'
import { show } from '../show.ts'
import { repoPathOf, withMemory } from '../with-memory.ts'

const LONGEST_SHOWN = 400

export function why(io: Io, given: string, options: JsonOption & { limit: number }): Promise<void> {
  return withMemory(io, async memory => {
    const place = placeOf(given)
    const file = repoPathOf(io, memory, place.file)
    const ids = await tasksBehind(memory, { ...place, file })
    if (ids.length === 0 && !existsInTree(memory.repo, file))
      throw new TmemError(`${place.file} does not exist, and no task is known to have changed it`)
    const tasks = ids.slice(0, options.limit).flatMap(id => findTask(memory.db, id)?.task ?? [])
    const data = tasks.map(task => {
      const { id, intent, sessionId, time } = task
      return { id, intent, sessionId, time, conclusion: 'conclusion' in task ? task.conclusion : '' }
    })
    const more = ids.length - options.limit
    show(io, options, data, () => [
      ...data.flatMap(({ id, intent, sessionId, time, conclusion }) => [
        [id, time > 0 && dayOf(time), intent].filter(Boolean).join('  '),
        ...(conclusion ? [`    The agent said: ${clip(gistLineOf(conclusion), LONGEST_SHOWN)}`] : []),
        `    session ${sessionId}`,
      ]),
      ...(more > 0 ? [`And ${plural(more, 'older task')}; --limit shows more.`] : []),
      ...(data.length === 0 ? [`No task is known to have changed ${given}.`] : []),
    ])
  })
}
