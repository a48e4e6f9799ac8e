import { type Item, resolveId } from '../../app/find/resolve.ts'
import { plural } from '../../base/text.ts'
import { shareAndWriteViews } from '../../engine/save.ts'
import { forget } from '../../store/forget.ts'
import type { Io, JsonOption } from '../io.ts'
import { show } from '../show.ts'
import { withMemory } from '../with-memory.ts'

export function forgetItem(io: Io, prefix: string, options: JsonOption): Promise<void> {
  return withMemory(io, async memory => {
    const { ids, what } = targetOf(resolveId(memory.db, prefix, '"tmem list" and "tmem lookup" show ids'))
    const withdrawn = await forget(memory.store, memory.repo, ids)
    await shareAndWriteViews(memory)
    show(io, options, { forgotten: ids, withdrawn }, () => [`Forgot ${what}.`, ...withdrawalLines(withdrawn)])
  })
}

export function withdrawalLines(count: number): string[] {
  if (count === 0) return []
  return [
    `Withdrew ${plural(count, 'record')} in .tmem/shared/; commit that to tell your team. Git's history keeps what was shared.`,
  ]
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
