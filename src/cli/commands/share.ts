import { TmemError } from '../../base/errors.ts'
import { clip, oneLine, plural, printable } from '../../base/text.ts'
import { shareAndWriteViews } from '../../engine/save.ts'
import { choose, writeChoices } from '../../store/choices.ts'
import type { Db } from '../../store/db.ts'
import { refuseWhileOff } from '../../store/off.ts'
import { publish } from '../../store/shared/publish.ts'
import { filesToShare, type SharedFile } from '../../store/shared/unshared.ts'
import { blankWithdrawn } from '../../store/shared/withdraw.ts'
import type { Io, JsonOption } from '../io.ts'
import { show } from '../show.ts'
import { withMemory } from '../with-memory.ts'
import { withdrawalLines } from './forget.ts'

type Options = JsonOption & { yes?: boolean; auto?: boolean }

export function share(io: Io, options: Options): Promise<void> {
  return withMemory(io, async memory => {
    const { store, db, repo } = memory
    const setAuto = (on: boolean): Promise<void> =>
      writeChoices(store, () => choose(db, 'setting', 'auto-share', on ? 'on' : undefined))
    if (options.auto === false) {
      await setAuto(false)
      return show(io, options, { shared: [], auto: false }, () => ['This clone no longer shares by itself.'])
    }
    refuseWhileOff(repo)
    const files = await filesToShare(store, repo)
    const chosen = await chosenOf(io, options, db, files)
    if (!chosen) return io.note('Nothing was shared.')
    await publish(store, repo, chosen)
    const withdrawn = blankWithdrawn(repo)
    if (options.auto) await setAuto(true)
    await shareAndWriteViews(memory, [])
    const shared = chosen.map(file => ({ name: file.name, ...identityOf(file) }))
    const withheld = files
      .filter(file => !chosen.includes(file))
      .map(file => ({ ...identityOf(file), reasons: file.reasons }))
    show(io, options, { shared, withheld, auto: options.auto }, () => [
      shared.length > 0
        ? `Wrote ${plural(shared.length, 'record')}. Commit .tmem/shared/ to hand them to your team.`
        : 'There is nothing new to share.',
      ...withdrawalLines(withdrawn),
      ...(options.auto ? ['This clone now shares as each turn ends. "tmem share --no-auto" stops that.'] : []),
    ])
  })
}

/** Shows what would be written and what is withheld, and asks. Nothing where the answer is no. */
async function chosenOf(io: Io, options: Options, db: Db, files: SharedFile[]): Promise<SharedFile[] | undefined> {
  const print = (lines: string[]): void => (options.json ? io.note : io.out)(printable(lines.join('\n')))
  const chosen = files.filter(file => file.reasons.length === 0)
  const withheld = files.filter(file => file.reasons.length > 0)
  if (chosen.length > 0) print(chosen.flatMap(wholeLines))
  if (withheld.length > 0) print(['Withheld:', ...new Set(withheld.map(file => withheldLine(db, file))), ''])
  if (options.yes) return chosen
  if (!io.confirm) {
    if (chosen.length === 0 && !options.auto) return chosen
    throw new TmemError('Nothing was shared, as there is no terminal to ask on', 'Add --yes to agree')
  }
  const onwards = options.auto ? ', and keep sharing as each turn ends' : ''
  const question = `Write ${plural(chosen.length, 'record')} to .tmem/shared/${onwards}?`
  if ((chosen.length > 0 || options.auto) && !(await io.confirm(question))) return undefined
  const addable = withheld.filter(file => file.isWritable)
  if (options.auto || addable.length === 0) return chosen
  if (!(await io.confirm(`Look through ${plural(addable.length, 'withheld record')}?`))) return chosen
  for (const file of addable) {
    print([...wholeLines(file), `Withheld, as ${file.reasons.join('; ')}.`])
    if (await io.confirm('Share it all the same?')) chosen.push(file)
  }
  return chosen
}

function identityOf({ entry: { type, record } }: SharedFile): { kind: string; id: string } {
  return { kind: type.name, id: type.identify(record).id }
}

function withheldLine(db: Db, file: SharedFile): string {
  const { kind, id } = identityOf(file)
  const { title } = file.entry.type.describe(file.entry.record, db)
  const more = file.reasons.length > 1 ? `, and ${plural(file.reasons.length - 1, 'more reason')}` : ''
  return `  [${id}] ${kind}: ${clip(oneLine(title), 80)}\n    ${file.reasons[0]}${more}`
}

/** Every field of the file, taken from its content, so that none can go unseen. */
function wholeLines({ name, content: { data, ...envelope } }: SharedFile): string[] {
  const head = Object.entries(envelope).map(([key, value]) => `${key} ${value}`)
  return [`${name} (${head.join(', ')})`, ...fieldLines(data, '  '), '']
}

function fieldLines(record: unknown, indent: string): string[] {
  return Object.entries(record ?? {}).flatMap(([key, value]) => {
    if (value === undefined) return []
    const label = `${indent}${Array.isArray(record) ? '-' : `${key}:`}`
    const inline = JSON.stringify(value)
    if (typeof value === 'string' && value.includes('\n') && printable(value) === value)
      return [label, ...value.split('\n').map(line => `${indent}  | ${line}`)]
    if (typeof value === 'object' && inline.length > 100) return [label, ...fieldLines(value, `${indent}  `)]
    return [`${label} ${inline}`]
  })
}
