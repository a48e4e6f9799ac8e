import { sync } from '../../app/sync.ts'
import { plural } from '../../base/text.ts'
import { STATUS_WORDS } from '../../evidence/playbooks/traces.ts'
import { isChosen } from '../../store/choices.ts'
import { explain } from '../../store/explain.ts'
import { erase } from '../../store/forget.ts'
import { linkViews, unlinkedLine } from '../../store/links.ts'
import { isOff, offError } from '../../store/off.ts'
import { withdrawAgain } from '../../store/shared/withdraw.ts'
import { columns, type MemoryCli, withdrawalLines } from '../io.ts'

export default async function syncTraces(cli: MemoryCli, options: { quiet?: boolean }): Promise<void> {
  const { store, db, repo } = cli.memory
  if (isChosen(db, 'setting', 'erase')) await erase(store, repo).catch(error => cli.fail(explain(error)))
  if (isOff(repo)) return options.quiet ? undefined : cli.show([], () => [offError().message])
  const { count, drifts, lines } = await sync(cli.memory)
  const unlinked = await linkViews(store, repo)
  await cli.memory.updateHistory()
  if (options.quiet) return
  if (unlinked.length > 0) cli.note(unlinkedLine(store, unlinked))
  // The hook leaves this to a person, as a changed file can stop their next checkout.
  for (const line of withdrawalLines(await withdrawAgain(db, repo))) cli.note(line)
  const drifted = drifts.filter(({ status }) => status !== 'L0')
  const data = (cli.json ? lines() : []).map(({ id, status, reasons, guardFailStreak }) => ({
    id,
    status,
    reasons,
    guardFailStreak,
  }))
  cli.show(data, () => [
    `Checked ${plural(count, 'playbook')} against the code: ${count - drifted.length} unchanged, ${drifted.length} changed or gone. .tmem/ is up to date.`,
    ...columns(drifted.map(({ id, status, reasons }) => [id, STATUS_WORDS[status], reasons.join('; ')])),
  ])
}
