import { forgetMemory } from '../../app/forget.ts'
import { plural } from '../../base/text.ts'
import type { Io, JsonOption } from '../io.ts'
import { show } from '../show.ts'
import { withMemory } from '../with-memory.ts'

const MOST_LISTED = 10

export function forgetItem(io: Io, prefix: string, options: JsonOption): Promise<void> {
  return withMemory(io, async memory => {
    const { ids, what, alike = [], withdrawn } = await forgetMemory(memory, prefix)
    show(io, options, { forgotten: ids, withdrawn }, () => [
      `Forgot ${what}.`,
      ...(alike.length > 0 ? [`Its playbook is made anew from ${plural(alike.length, 'other task')}:`] : []),
      ...alike.slice(0, MOST_LISTED).map(({ id, intent }) => `  ${id}  ${intent}`),
      ...withdrawalLines(withdrawn),
    ])
  })
}

export function withdrawalLines(count: number): string[] {
  if (count === 0) return []
  return [
    `Withdrew ${plural(count, 'record')} in .tmem/shared/; commit that to tell your team. Git's history keeps what was shared.`,
  ]
}
