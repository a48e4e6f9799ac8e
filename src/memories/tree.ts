import type { Need } from '../analysis/command/command.ts'
import type { FileSource } from '../git/tree.ts'

/** Where a file that is gone has moved to, if it has. */
export type Renames = (path: string, content?: string) => Promise<string | undefined>

/** One state of the code, to hold memories against. Make a new one for each use, since it reads each file once. */
export class Tree {
  readonly #read: FileSource
  readonly #renames: Renames
  readonly #texts = new Map<string, Promise<string | undefined>>()

  constructor(read: FileSource, renames: Renames = async () => undefined) {
    this.#read = read
    this.#renames = renames
  }

  textOf(path: string): Promise<string | undefined> {
    const text = this.#texts.get(path) ?? this.#read(path)
    this.#texts.set(path, text)
    return text
  }

  async meets(needs: Need[]): Promise<boolean> {
    for (const { path, entry } of needs) {
      const text = await this.textOf(path)
      if (text === undefined || (entry && !defines(path, text, entry))) return false
    }
    return true
  }

  /** A file under today's name. */
  async locate(path: string, content?: string): Promise<{ path: string; text: string } | undefined> {
    const own = await this.textOf(path)
    if (own !== undefined) return { path, text: own }
    const moved = await this.#renames(path, content)
    const text = moved === undefined ? undefined : await this.textOf(moved)
    return moved === undefined || text === undefined ? undefined : { path: moved, text }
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
