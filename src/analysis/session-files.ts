import type { Command } from './command/command.ts'
import type { Change, Effect } from './effects.ts'
import { baseName, type RepoPaths } from './paths.ts'
import { isScratchName, isScratchScript, pathsWrittenBy } from './scripts.ts'

const MOST_REMEMBERED_FILES = 500
const LONGEST_SCRIPT = 32 * 1024

/** The files that one session has seen, and the text of those that it wrote. */
export class SessionFiles {
  readonly seen = new Set<string>()
  readonly #written = new Map<string, string>()
  readonly #paths: RepoPaths

  constructor(paths: RepoPaths) {
    this.#paths = paths
  }

  isScratch(path: string): boolean {
    return this.#written.has(path) && isScratchScript(path)
  }

  /** What inline code, or a script that the session wrote, changed when it ran. */
  editsBy({ script, inline }: Command, cwd: string, output: string): Change[] {
    const code = inline ?? (script && this.#written.get(script))
    if (!code) return []
    const named = new Set(pathsWrittenBy(code, output).flatMap(literal => this.#meantBy(literal, cwd) ?? []))
    const read = [...named].filter(path => this.#written.has(path) && (!path.includes('/') || isScratchName(path)))
    const candidates = [...named].filter(path => !read.includes(path))
    const known = candidates.filter(path => this.seen.has(path))
    const recipe = [code, ...read.map(path => this.#written.get(path))].join('\n')
    const helpers = script ? [script, ...read] : read
    return (known.length > 0 ? known : candidates)
      .filter(path => path !== script)
      .map(path => ({ is: 'change', path, op: 'update', by: 'script', hunks: [], recipe, helpers }))
  }

  /** A script may have moved to another folder; a bare name then means the file of that name already at hand. */
  #meantBy(literal: string, cwd: string): string | undefined {
    const path = this.#paths.of(cwd, literal)
    return this.seen.has(path) || literal.includes('/') ? path : [...this.seen].find(one => baseName(one) === literal)
  }

  /** Remembers the files that a step shows, and returns the effect as that knowledge corrects it. */
  note(effect: Effect): Effect {
    if (effect.is !== 'read' && effect.is !== 'change') return effect
    const isKnown = this.seen.has(effect.path)
    if (!isKnown && this.seen.size >= MOST_REMEMBERED_FILES) this.#forgetOldest()
    this.seen.add(effect.path)
    if (effect.is === 'read') return effect
    const text = effect.hunks
      .map(hunk => hunk.newText)
      .join('\n')
      .slice(0, LONGEST_SCRIPT)
    const earlier = this.#written.get(effect.path)
    // The shell does not say whether `> file` made the file. One that the session never saw counts as new.
    const op = effect.op === 'overwrite' && effect.by === 'shell' && !isKnown ? 'create' : effect.op
    if (op === 'create' || (op === 'overwrite' && earlier !== undefined)) this.#written.set(effect.path, text)
    else if (op === 'update' && earlier !== undefined)
      this.#written.set(effect.path, `${earlier}\n${text}`.slice(0, LONGEST_SCRIPT))
    const inserted = [...(effect.by === 'shell' ? (effect.recipe?.matchAll(/[\d/$] ?r +(\S+)/g) ?? []) : [])]
      .map(([, path = '']) => path)
      .filter(path => this.#written.has(path))
    if (inserted.length === 0) return { ...effect, op }
    return { ...effect, op, helpers: inserted, recipe: inserted.map(path => this.#written.get(path)).join('\n') }
  }

  #forgetOldest(): void {
    const [oldest = ''] = this.seen
    this.seen.delete(oldest)
    this.#written.delete(oldest)
  }
}
