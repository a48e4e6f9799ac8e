import { TmemError } from '../../base/errors.ts'
import { fixText } from '../../app/find/render.ts'
import { settle } from '../../engine/save.ts'
import { choose, writeChoices } from '../../store/choices.ts'
import type { SharedRecord } from '../../store/shared/format.ts'
import { draftsOf, publish } from '../../store/shared/publish.ts'
import { plural, printable } from '../../base/text.ts'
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
    const preview = [...new Set(drafts.map(({ record }) => describe(record)))].join('\n')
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
    await settle(memory, [])
    const shared = drafts.map(({ name, record }) => ({ name, kind: record.kind, id: record.data.id }))
    show(io, options, { shared, auto: options.auto }, () => [
      drafts.length > 0
        ? `Wrote ${plural(drafts.length, 'record')}. Commit .tmem/shared/ to hand them to your team.`
        : 'There is nothing new to share.',
      ...(options.auto ? ['This clone now shares as each turn ends. "tmem share --no-auto" stops that.'] : []),
    ])
  })
}

/** All the text in a record that came from a prompt, a command, an output or the code. */
function describe({ kind, data }: SharedRecord): string {
  const indented = (lines: string[]): string => lines.map(line => `\n    ${line}`).join('')
  if (kind === 'playbook')
    return `trace   ${data.intent}${indented(data.steps.filter(({ role }) => role !== 'read').map(({ role, text }) => `${role}: ${text}`))}`
  if (kind === 'repair') return `repair  ${data.error.message}${indented(fixText(data.fix).split('\n'))}`
  return `fact    ${data.purpose}: ${data.command}${kind === 'fact' && !data.works ? ' (does not work)' : ''}`
}
