import { memoryLines } from '../../app/find/render.ts'
import { TmemError } from '../../base/errors.ts'
import { plural, printable } from '../../base/text.ts'
import { shareAndWriteViews } from '../../engine/save.ts'
import { choose, writeChoices } from '../../store/choices.ts'
import { draftsOf, publish } from '../../store/shared/publish.ts'
import type { Io, JsonOption } from '../io.ts'
import { show } from '../show.ts'
import { withMemory } from '../with-memory.ts'

export function share(io: Io, options: JsonOption & { yes?: boolean; auto?: boolean }): Promise<void> {
  return withMemory(io, async memory => {
    const { store, db, repo } = memory
    const setAuto = (on: boolean): Promise<void> =>
      writeChoices(store, () => choose(db, 'setting', 'auto-share', on ? 'on' : undefined))
    if (options.auto === false) {
      await setAuto(false)
      return show(io, options, { shared: [], auto: false }, () => ['This clone no longer shares by itself.'])
    }
    const drafts = await draftsOf(store, repo)
    const preview = [...new Set(drafts.map(({ entry }) => memoryLines(db, entry).join('\n')))].join('\n')
    if (preview) (options.json ? io.note : io.out)(printable(preview))
    if (!options.yes && (drafts.length > 0 || options.auto)) {
      if (!io.confirm)
        throw new TmemError('Nothing was shared, as there is no terminal to ask on', 'Add --yes to agree')
      const onwards = options.auto ? ', and keep sharing as each turn ends' : ''
      if (!(await io.confirm(`Write ${plural(drafts.length, 'record')} to .tmem/shared/${onwards}?`)))
        return io.note('Nothing was shared.')
    }
    await publish(store, repo, drafts)
    if (options.auto) await setAuto(true)
    await shareAndWriteViews(memory, [])
    const shared = drafts.map(({ name, entry: { type, record } }) => ({
      name,
      kind: type.name,
      id: type.identify(record).id,
    }))
    show(io, options, { shared, auto: options.auto }, () => [
      drafts.length > 0
        ? `Wrote ${plural(drafts.length, 'record')}. Commit .tmem/shared/ to hand them to your team.`
        : 'There is nothing new to share.',
      ...(options.auto ? ['This clone now shares as each turn ends. "tmem share --no-auto" stops that.'] : []),
    ])
  })
}
