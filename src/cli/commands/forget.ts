import { forgetMemory } from '../../app/forget.ts'
import { plural } from '../../base/text.ts'
import type { Io, JsonOption } from '../io.ts'
import { show } from '../show.ts'
import { withMemory } from '../with-memory.ts'

export function forgetItem(io: Io, prefix: string, options: JsonOption): Promise<void> {
  return withMemory(io, async memory => {
    const { ids, what, withdrawn } = await forgetMemory(memory, prefix)
    show(io, options, { forgotten: ids, withdrawn }, () => [`Forgot ${what}.`, ...withdrawalLines(withdrawn)])
  })
}

export function withdrawalLines(count: number): string[] {
  if (count === 0) return []
  return [
    `Withdrew ${plural(count, 'record')} in .tmem/shared/; commit that to tell your team. Git's history keeps what was shared.`,
  ]
}
