import { TmemError } from '../base/errors.ts'
import { clip } from '../base/text.ts'
import type { Memory } from '../engine/memory.ts'
import { wrongIdsOf } from '../evidence/standing.ts'
import { wasToldOf } from '../store/browsing.ts'
import { allChosen, choose, writeChoices } from '../store/choices.ts'
import { entryOf } from '../store/records.ts'
import { resolveId } from './find/resolve.ts'
import { partsOf } from './lessons.ts'

/**
 * A memory that is marked as wrong is kept, and never told. Some, such as a pair of files, are no record, and are
 * known only from a hint.
 */
export async function markWrong({ store, db }: Memory, ids: string[], isWrong: boolean): Promise<void> {
  const exists = (id: string): boolean => !!entryOf(db, id) || wasToldOf(db, id)
  const unknown = isWrong ? ids.find(id => !exists(id)) : undefined
  if (unknown !== undefined) throw new TmemError(`No memory has the id ${JSON.stringify(clip(unknown, 40))}`)
  await writeChoices(store, () => {
    // The mark that covers a task may stand on another task of its playbook.
    const marks = isWrong
      ? ids
      : allChosen(db, 'wrong').filter(mark => !wrongIdsOf(db, [mark]).isDisjointFrom(new Set(ids)))
    for (const id of marks) choose(db, 'wrong', id, isWrong ? String(Date.now()) : undefined)
  })
}

/** As `markWrong`, for the memory whose id starts so. */
export async function markItemWrong(
  memory: Memory,
  prefix: string,
  isWrong: boolean,
): Promise<{ id: string; title: string }> {
  const found = resolveId(memory.db, prefix, '"tmem lookup" and "tmem report" show ids')
  const id = 'type' in found ? found.type.identify(found.record).id : found.task.id
  await markWrong(memory, 'type' in found ? await partsOf(memory, id) : [id], isWrong)
  return { id, title: 'type' in found ? found.type.describe(found.record, memory.db).title : found.task.intent }
}
