import { TmemError } from '../base/errors.ts'
import { clip } from '../base/text.ts'
import type { Memory } from '../engine/memory.ts'
import { wasToldOf } from '../store/browsing.ts'
import { choose, writeChoices } from '../store/choices.ts'
import { recordOf } from '../store/records.ts'
import { Items } from './browse/items.ts'
import { resolveId } from './find/resolve.ts'

/**
 * A memory that is marked as wrong is kept, and never told. Some, such as a pair of files, are no record, and are
 * known only from a hint.
 */
export async function markWrong({ store, db }: Memory, ids: string[], isWrong: boolean): Promise<void> {
  const exists = (id: string): boolean => db.types.some(type => recordOf(db, type, id)) || wasToldOf(db, id)
  const unknown = isWrong ? ids.find(id => !exists(id)) : undefined
  if (unknown !== undefined) throw new TmemError(`No memory has the id ${JSON.stringify(clip(unknown, 40))}`)
  await writeChoices(store, () => {
    for (const id of ids) choose(db, 'wrong', id, isWrong ? String(Date.now()) : undefined)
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
  const { title = id, toMark = [id] } = (await new Items(memory).one(id)) ?? {}
  await markWrong(memory, toMark, isWrong)
  return { id, title }
}
