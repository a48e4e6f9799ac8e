import { bare } from '../../analysis/patch.ts'
import { english, type Phrase, phrase } from '../../base/phrases.ts'
import { digest } from '../../base/text.ts'
import { lessonsWith } from '../../evidence/attempts/lessons.ts'
import type { Guard, Playbook } from '../../evidence/playbooks/record.ts'
import type { Status } from '../../evidence/playbooks/traces.ts'
import type { Db } from '../../store/db.ts'
import { cachedOutline } from '../../store/outlines.ts'
import { isSmallEnough } from '../../symbols/index.ts'
import { isAlive } from '../offering.ts'
import type { Tree } from '../tree.ts'

export interface Probe {
  status: Status
  /** Why the playbook stepped down. */
  reasons: string[]
  /** The same, for the tab's language. */
  causes?: Phrase[]
  /** Today's names of the files and symbols that were renamed. */
  renamed: Record<string, string>
}

interface Finding {
  gone: Phrase[]
  changed: Phrase[]
  renamed: Record<string, string>
}

export async function probe(db: Db, tree: Tree, { guards, repairs }: Playbook): Promise<Probe> {
  const finding: Finding = { gone: [], changed: [], renamed: {} }
  for (const guard of guards) await check(db, tree, guard, finding)
  const { gone, changed, renamed } = finding
  const causes = [...gone, ...changed]
  const found = { causes, reasons: causes.map(english), renamed }
  if (gone.length === 0) return { status: changed.length > 0 ? 'L1' : 'L0', ...found }
  const ids = repairs.map(({ id }) => id)
  for (const repair of lessonsWith(db, ids)) if (await isAlive(tree, repair)) return { status: 'L2', ...found }
  return { status: 'dead', ...found }
}

async function check(db: Db, tree: Tree, guard: Guard, { gone, changed, renamed }: Finding): Promise<void> {
  const file = await tree.locate(guard.path, guard.content)
  if (!file) return void gone.push(phrase('pathGone', { path: guard.path }))
  const { path, text } = file
  if (path !== guard.path) renamed[guard.path] = path
  if (guard.text && !tree.once(`bare ${path}`, () => bare(text)).includes(bare(guard.text)))
    changed.push(phrase('textGone', { path }))
  if (guard.symbols.length === 0 || tree.once(`digest ${path}`, () => digest(text)) === guard.content) return
  if (!isSmallEnough(text)) return void changed.push(phrase('tooLarge', { path }))
  const outline = await tree.once(`outline ${path}`, () => cachedOutline(db, path, text))
  for (const { name, signature, body } of guard.symbols) {
    const now =
      outline.find(symbol => symbol.name === name) ??
      outline.find(symbol => symbol.signature === signature && symbol.body === body)
    if (!now) gone.push(phrase('symbolGone', { name, path }))
    else if (now.name !== name) renamed[`${guard.path}#${name}`] = now.name
    else if (now.signature !== signature) changed.push(phrase('signatureChanged', { name, path }))
    else if (now.body !== body) changed.push(phrase('bodyChanged', { name, path }))
  }
}
