import type { Need } from '../../analysis/command/command.ts'
import { bare } from '../../analysis/patch.ts'
import type { Guard, Playbook, Repair } from '../summaries/record.ts'
import type { FileSource } from '../../git/tree.ts'
import type { Db } from '../../store/db.ts'
import { cachedOutline } from '../../store/outlines.ts'
import { ranked } from '../repairs/known.ts'
import type { Status } from './traces.ts'
import { digest } from '../../base/text.ts'

export interface Probe {
  status: Status
  /** Why the playbook stepped down. */
  reasons: string[]
  /** Today's names of the files and symbols that were renamed. */
  renamed: Record<string, string>
}

/** Where a file that is gone has moved to, if it has. */
export type Renames = (path: string, content?: string) => Promise<string | undefined>

interface Finding {
  gone: string[]
  changed: string[]
  renamed: Record<string, string>
}

/** Holds memories against one state of the code. Make a new one for each use, since it reads each file once. */
export class Prober {
  readonly #db: Db
  readonly #read: FileSource
  readonly #renames: Renames
  readonly #texts = new Map<string, Promise<string | undefined>>()

  constructor(db: Db, read: FileSource, renames: Renames = async () => undefined) {
    this.#db = db
    this.#read = read
    this.#renames = renames
  }

  async probe({ guards, repairs }: Playbook): Promise<Probe> {
    const finding: Finding = { gone: [], changed: [], renamed: {} }
    for (const guard of guards) await this.#check(guard, finding)
    const { gone, changed, renamed } = finding
    const reasons = [...gone, ...changed]
    if (gone.length === 0) return { status: changed.length > 0 ? 'L1' : 'L0', reasons, renamed }
    for (const repair of ranked(
      this.#db,
      repairs.map(({ id }) => id),
    )) {
      if (await this.isAlive(repair)) return { status: 'L2', reasons, renamed }
    }
    return { status: 'dead', reasons, renamed }
  }

  /** Whether the scripts that a command names, or the files that a diff changes, are still there. */
  async isAlive({ fix, needs }: Repair): Promise<boolean> {
    if (fix.kind !== 'edit') return this.meets(needs)
    for (const { path } of fix.changes) if (!(await this.locate(path))) return false
    return true
  }

  async meets(needs: Need[]): Promise<boolean> {
    for (const { path, entry } of needs) {
      const text = await this.#textOf(path)
      if (text === undefined || (entry && !defines(path, text, entry))) return false
    }
    return true
  }

  /** A file under today's name. */
  async locate(path: string, content?: string): Promise<{ path: string; text: string } | undefined> {
    const own = await this.#textOf(path)
    if (own !== undefined) return { path, text: own }
    const moved = await this.#renames(path, content)
    const text = moved === undefined ? undefined : await this.#textOf(moved)
    return moved === undefined || text === undefined ? undefined : { path: moved, text }
  }

  async #check(guard: Guard, { gone, changed, renamed }: Finding): Promise<void> {
    const file = await this.locate(guard.path, guard.content)
    if (!file) return void gone.push(`${guard.path} is gone`)
    if (file.path !== guard.path) renamed[guard.path] = file.path
    if (guard.text && !bare(file.text).includes(bare(guard.text)))
      changed.push(`${file.path} no longer has the edited text`)
    if (guard.symbols.length === 0 || digest(file.text) === guard.content) return
    const outline = await cachedOutline(this.#db, file.path, file.text)
    for (const { name, signature, body } of guard.symbols) {
      const now =
        outline.find(symbol => symbol.name === name) ??
        outline.find(symbol => symbol.signature === signature && symbol.body === body)
      if (!now) gone.push(`${name} is gone from ${file.path}`)
      else if (now.name !== name) renamed[`${guard.path}#${name}`] = now.name
      else if (now.signature !== signature) changed.push(`the signature of ${name} in ${file.path} changed`)
      else if (now.body !== body) changed.push(`the body of ${name} in ${file.path} changed`)
    }
  }

  #textOf(path: string): Promise<string | undefined> {
    const text = this.#texts.get(path) ?? this.#read(path)
    this.#texts.set(path, text)
    return text
  }
}

/** A make file may get a target from another that it includes, or from a pattern. */
function defines(path: string, text: string, entry: string): boolean {
  if (!path.endsWith('.json')) {
    return text.split('\n').some(
      line =>
        /^-?(?:include|import) |^[^\s:]*%/.test(line) ||
        (/^[^\s.#][^:]*:/.test(line) &&
          line
            .split(':', 1)[0]
            ?.split(/[\s@]+/)
            .includes(entry)),
    )
  }
  try {
    return Object.hasOwn(JSON.parse(text).scripts ?? {}, entry)
  } catch {
    return false
  }
}
