import { garbage, LONG_DEAD } from '../../app/sync.ts'
import { plural } from '../../base/text.ts'
import { shareAndWriteViews } from '../../engine/save.ts'
import { PLAYBOOK } from '../../evidence/playbooks/record.ts'
import { takeBack } from '../../store/forget.ts'
import { columns, type MemoryCli, withdrawalLines } from '../io.ts'

export default async function gc(cli: MemoryCli, options: { prune?: boolean }): Promise<void> {
  const { memory } = cli
  const dead = await garbage(memory)
  const pruned = !!options.prune && dead.length > 0
  const ids = dead.flatMap(({ trace }) => trace.playbooks.map(({ id }) => id))
  const withdrawn = pruned ? await takeBack(memory.store, memory.repo, PLAYBOOK, ids) : 0
  if (pruned) await shareAndWriteViews(memory)
  const data = dead.map(({ id, intent, reasons, guardFailStreak }) => ({
    id,
    intent,
    reasons,
    guardFailStreak,
    pruned,
  }))
  if (dead.length === 0)
    return cli.show(data, () => [
      `Nothing to remove: no playbook's code has been gone for ${LONG_DEAD} commits, on every branch.`,
    ])
  cli.show(data, () => [
    ...columns(
      dead.map(one => [
        one.id,
        `gone for ${plural(one.guardFailStreak, 'commit')}`,
        `${one.intent} (${one.reasons[0]})`,
      ]),
    ),
    pruned ? `Removed ${plural(dead.length, 'playbook')}.` : '"tmem gc --prune" removes what is listed.',
    ...withdrawalLines(withdrawn),
  ])
}
