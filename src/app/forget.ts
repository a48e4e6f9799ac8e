import { TmemError } from '../base/errors.ts'
import type { Memory } from '../engine/memory.ts'
import { shareAndWriteViews } from '../engine/save.ts'
import { forget } from '../store/forget.ts'
import { type Item, resolveId } from './find/resolve.ts'

const SHORTEST_ID = 4

/** Forgets the memory whose id starts so. A task that is part of a playbook takes the others with it. */
export async function forgetMemory(
  memory: Memory,
  prefix: string,
): Promise<{ ids: string[]; what: string; withdrawn: number }> {
  if (prefix.length < SHORTEST_ID) throw new TmemError('An id needs at least four characters here', 'Give more of it')
  const { ids, what } = targetOf(resolveId(memory.db, prefix, '"tmem list" and "tmem lookup" show ids'))
  const withdrawn = await forget(memory.store, memory.repo, ids)
  await shareAndWriteViews(memory)
  return { ids, what, withdrawn }
}

function targetOf(item: Item): { ids: string[]; what: string } {
  if ('type' in item) {
    const { id } = item.type.identify(item.record)
    return { ids: [id], what: `${item.type.name} ${id}` }
  }
  const { id, task, trace } = item
  return {
    ids: trace?.playbooks.map(playbook => playbook.id) ?? [id],
    what: `${trace ? 'trace' : 'summary'} ${id} (${task.intent})`,
  }
}
