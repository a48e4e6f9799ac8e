import { isOutside } from '../../analysis/paths.ts'
import { TmemError } from '../../base/errors.ts'
import { fieldsOf, git } from '../../git/git.ts'
import { pairsOf, surestOf } from '../../memories/partners/partners.ts'
import { columns, type MemoryCli } from '../io.ts'

export default async function related(cli: MemoryCli, named: string[], options: { staged?: boolean }): Promise<void> {
  if (named.length > 0 === !!options.staged) throw new TmemError('Give either files or --staged')
  const { memory } = cli
  const model = await memory.updateHistory()
  const staged = options.staged
    ? fieldsOf(await git(memory.repo, ['diff', '--cached', '--name-only', '--no-renames', '--no-relative', '-z']))
    : []
  const files = options.staged
    ? staged.map(path => [path, path] as const)
    : named.map(name => [name, cli.pathOf(name)] as const)
  const entries = files.map(([name, path]) => {
    if (isOutside(path)) cli.fail(`${name} is outside the repository ${memory.repo.root}.`)
    const partners = surestOf(pairsOf(memory.db, model, path).filter(pair => !staged.includes(pair.path)))
    return [
      name,
      partners.map(({ path, confidence, support, evidence }) => ({ path, confidence, support, evidence })),
    ] as const
  })
  const shown = options.staged ? entries.filter(([, partners]) => partners.length > 0) : entries
  cli.show(Object.fromEntries(entries), () =>
    shown.length === 0
      ? [staged.length === 0 ? 'Nothing is staged.' : 'The staged change leaves out no usual partner.']
      : shown.flatMap(([name, partners]) => [
          partners.length > 0 ? name : `${name}: no partners`,
          ...columns(partners.map(({ path, evidence }) => [`  ${path}`, evidence])),
        ]),
  )
}
