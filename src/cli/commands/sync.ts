import { sync } from '../../app/sync.ts'
import { plural } from '../../base/text.ts'
import { STATUS_WORDS } from '../../evidence/playbooks/traces.ts'
import { isChosen } from '../../store/choices.ts'
import { explain } from '../../store/explain.ts'
import { erase } from '../../store/forget.ts'
import { linkViews, unlinkedLine } from '../../store/links.ts'
import { isOff, offError } from '../../store/off.ts'
import { withdrawAgain } from '../../store/shared/withdraw.ts'
import type { Io, JsonOption } from '../io.ts'
import { columns, show } from '../show.ts'
import { withMemory } from '../with-memory.ts'
import { withdrawalLines } from './forget.ts'

export function syncTraces(io: Io, options: JsonOption & { quiet?: boolean }): Promise<void> {
  return withMemory(io, async memory => {
    const { store, db, repo } = memory
    if (isChosen(db, 'setting', 'erase')) await erase(store, repo).catch(error => io.fail(explain(error)))
    if (isOff(repo)) return options.quiet ? undefined : show(io, options, [], () => [offError().message])
    const { count, drifts, lines } = await sync(memory)
    const unlinked = await linkViews(store, repo)
    await memory.updateHistory()
    if (options.quiet) return
    if (unlinked.length > 0) io.note(unlinkedLine(store, unlinked))
    // The hook leaves this to a person, as a changed file can stop their next checkout.
    for (const line of withdrawalLines(await withdrawAgain(db, repo))) io.note(line)
    const drifted = drifts.filter(({ status }) => status !== 'L0')
    const data = (options.json ? lines() : []).map(({ id, status, reasons, guardFailStreak }) => ({
      id,
      status,
      reasons,
      guardFailStreak,
    }))
    show(io, options, data, () => [
      `Checked ${plural(count, 'playbook')} against the code: ${count - drifted.length} unchanged, ${drifted.length} changed or gone. .tmem/ is up to date.`,
      ...columns(drifted.map(({ id, status, reasons }) => [id, STATUS_WORDS[status], reasons.join('; ')])),
    ])
  })
}
