import { TmemError } from '../../base/errors.ts'
import { clip, listed, oneLine, plural, printable } from '../../base/text.ts'
import { shareAndWriteViews } from '../../engine/save.ts'
import { IgnoredPaths } from '../../git/ignored.ts'
import { choose, writeChoices } from '../../store/choices.ts'
import type { Db } from '../../store/db.ts'
import { refuseWhileOff } from '../../store/off.ts'
import { SHARED_FOLDER, textOf } from '../../store/shared/format.ts'
import { publish } from '../../store/shared/publish.ts'
import { filesToShare, type SharedFile } from '../../store/shared/unshared.ts'
import { withdrawAgain } from '../../store/shared/withdraw.ts'
import { type Cli, type MemoryCli, withdrawalLines } from '../io.ts'

const LONGEST = { title: 70, detail: 90 }

const A_RECORD = `${SHARED_FOLDER}/0.json`
const IGNORED = `Git ignores ${SHARED_FOLDER}/, so "git add" leaves new records out. "git check-ignore -v ${A_RECORD}" shows the rule to remove.`

type Options = { yes?: boolean; fields?: boolean; auto?: boolean }

export default async function share(cli: MemoryCli, options: Options): Promise<void> {
  const { store, db, repo } = cli.memory
  const setAuto = (on: boolean): Promise<void> =>
    writeChoices(store, () => choose(db, 'setting', 'auto-share', on ? 'on' : undefined))
  if (options.auto === false) {
    await setAuto(false)
    return cli.show({ shared: [], auto: false }, () => ['This clone no longer shares by itself.'])
  }
  refuseWhileOff(repo)
  for (const line of withdrawalLines(await withdrawAgain(db, repo))) cli.note(line)
  const files = await filesToShare(store, repo)
  const chosen = await chosenOf(cli, options, db, files)
  if (!chosen) return cli.note('Nothing was shared.')
  await publish(store, repo, chosen)
  const ignored = new IgnoredPaths(repo)
  if ((await ignored.among([A_RECORD]).finally(() => ignored.close())).length > 0) cli.note(IGNORED)
  if (options.auto) await setAuto(true)
  await shareAndWriteViews(cli.memory, [])
  const shared = chosen.map(file => ({ name: file.name, ...identityOf(file) }))
  const withheld = files
    .filter(file => !chosen.includes(file))
    .map(file => ({ ...identityOf(file), reasons: file.reasons }))
  cli.show({ shared, withheld, auto: options.auto }, () => [
    shared.length > 0
      ? `Wrote ${plural(shared.length, 'record')}. Commit .tmem/shared/ to hand them to your team.`
      : 'There is nothing new to share.',
    ...(options.auto ? ['This clone now shares as each turn ends. "tmem share --no-auto" stops that.'] : []),
  ])
}

/** Shows what would be written and what is withheld, and asks. Nothing where the answer is no. */
async function chosenOf(cli: Cli, options: Options, db: Db, files: SharedFile[]): Promise<SharedFile[] | undefined> {
  const print = (lines: string[]): void => (cli.json ? cli.note : cli.out)(printable(lines.join('\n')))
  const chosen = files.filter(file => file.reasons.length === 0)
  const withheld = files.filter(file => file.reasons.length > 0)
  if (chosen.length > 0)
    print(
      options.fields ? chosen.map(wholeText) : ['To share ("--fields" shows each whole):', ...linesOf(db, chosen), ''],
    )
  if (withheld.length > 0) print(['Withheld:', ...linesOf(db, withheld), ''])
  if (options.yes) return chosen
  if (!cli.confirm) {
    if (chosen.length === 0 && !options.auto) return chosen
    throw new TmemError('Nothing was shared, as there is no terminal to ask on', 'Add --yes to agree')
  }
  const onwards = options.auto ? ', and keep sharing as each turn ends' : ''
  const question = `Write ${plural(chosen.length, 'record')} to .tmem/shared/${onwards}?`
  if ((chosen.length > 0 || options.auto) && !(await cli.confirm(question))) return undefined
  const addable = withheld.filter(file => file.isWritable)
  if (options.auto || addable.length === 0) return chosen
  if (!(await cli.confirm(`Look through ${plural(addable.length, 'withheld record')}?`))) return chosen
  for (const file of addable) {
    print([wholeText(file), `Withheld, as ${file.reasons.join('; ')}.`])
    if (await cli.confirm('Share it all the same?')) chosen.push(file)
  }
  return chosen
}

function identityOf({ entry: { type, record } }: SharedFile): { kind: string; id: string } {
  return { kind: type.name, id: type.identify(record).id }
}

/** The proofs of one memory mostly read alike, and then share a line. */
function linesOf(db: Db, files: SharedFile[]): string[] {
  return [...Map.groupBy(files, file => lineOf(db, file))].map(([line, { length, 0: file }]) => {
    const reasons = file?.reasons.length ? `\n    ${listed(file.reasons, 1)}` : ''
    return `  ${line}${length > 1 ? ` (×${length})` : ''}${reasons}`
  })
}

function lineOf(db: Db, file: SharedFile): string {
  const { type, record } = file.entry
  const { title, details } = type.describe(record, db)
  const cut = (text: string, most: number): string => (type.isWordForWord ? oneLine(text) : clip(oneLine(text), most))
  const told = details.slice(0, type.isWordForWord ? undefined : 2).filter(({ text }) => !title.includes(text))
  const parts = told.map(({ label, text }) => `${label}: ${cut(text, LONGEST.detail)}`)
  return [`[${identityOf(file).id.slice(0, 8)}] ${type.name}: ${cut(title, LONGEST.title)}`, ...parts].join(' | ')
}

/** The file as it would be written, so that no field can go unseen. */
function wholeText({ name, content }: SharedFile): string {
  return `${SHARED_FOLDER}/${name}\n${textOf(content)}`
}
