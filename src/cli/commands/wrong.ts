import { markItemWrong } from '../../app/wrong.ts'
import type { Io, JsonOption } from '../io.ts'
import { show } from '../show.ts'
import { withMemory } from '../with-memory.ts'

export function wrong(io: Io, prefix: string, options: JsonOption & { undo?: boolean }): Promise<void> {
  return withMemory(io, async memory => {
    const { id, title } = await markItemWrong(memory, prefix, !options.undo)
    show(io, options, { id, title, wrong: !options.undo }, () => [
      options.undo
        ? `${id} (${title}) may be told again.`
        : `${id} (${title}) is kept, but never told. --undo takes that back.`,
    ])
  })
}
