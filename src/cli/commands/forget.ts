import { forgetMemory } from '../../app/forget.ts'
import { plural } from '../../base/text.ts'
import { type MemoryCli, withdrawalLines } from '../io.ts'

const MOST_LISTED = 10

export default async function forgetItem(cli: MemoryCli, prefix: string): Promise<void> {
  const { ids, what, alike = [], withdrawn } = await forgetMemory(cli.memory, prefix)
  cli.show({ forgotten: ids, withdrawn }, () => [
    `Forgot ${what}.`,
    ...(alike.length > 0 ? [`Its playbook is made anew from ${plural(alike.length, 'other task')}:`] : []),
    ...alike.slice(0, MOST_LISTED).map(({ id, intent }) => `  ${id}  ${intent}`),
    ...withdrawalLines(withdrawn),
  ])
}
