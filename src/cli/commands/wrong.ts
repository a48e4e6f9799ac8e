import { markItemWrong } from '../../app/wrong.ts'
import type { MemoryCli } from '../io.ts'

export default async function wrong(cli: MemoryCli, prefix: string, options: { undo?: boolean }): Promise<void> {
  const { id, title } = await markItemWrong(cli.memory, prefix, !options.undo)
  cli.show({ id, title, wrong: !options.undo }, () => [
    options.undo
      ? `${id} (${title}) may be told again.`
      : `${id} (${title}) is kept, but never told. --undo takes that back.`,
  ])
}
