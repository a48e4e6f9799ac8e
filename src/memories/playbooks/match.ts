import { baseName } from '../../analysis/paths.ts'
import { intentOf } from '../../analysis/task/title.ts'
import { overlap, termsOf } from '../../analysis/terms.ts'
import type { Playbook } from '../../evidence/playbooks/record.ts'
import { playbooksOfFile, type Trace, traceOf } from '../../evidence/playbooks/traces.ts'
import type { Repo } from '../../git/git.ts'
import { taskCountOf, tasksOfErrorsIn } from '../../store/anchors.ts'
import type { Db } from '../../store/db.ts'
import { type Mentions, mentionsIn } from './mentions.ts'

export interface Recalled {
  trace: Trace
  byError: boolean
}

/** How a prompt bears on one playbook. */
interface Bearing {
  playbook: Playbook
  /** Its files that the prompt names. */
  hits: string[]
  likeness: number
  namesSymbol: boolean
}

export const LONGEST_PROMPT = 16_000
/** A file that this many other tasks changed says nothing of what a new task is for. */
const BUSY = 2
const LIKE_INTENT = 0.3
const SAME_INTENT = 0.75
const MOST_UNNAMED = 3
const MOST_TRIED = 5

/** The traces that a prompt's errors and files lead to, the best first. Prose alone leads to none. */
export async function tracesFor(db: Db, prompt: string, repo?: Repo): Promise<Recalled[]> {
  const text = prompt.slice(0, LONGEST_PROMPT)
  const mentions = await mentionsIn(db, text, repo)
  const byFile = bearingsOf(db, text, mentions)
    .filter(bearing => isAbout(bearing, mentions))
    .sort((a, b) => scoreOf(b) - scoreOf(a) || b.playbook.time - a.playbook.time)
    .slice(0, MOST_TRIED)
    .flatMap(({ playbook, hits, likeness, namesSymbol }) => {
      const trace = traceOf(db, playbook.id)
      const isTelling = (path: string): boolean =>
        !!mentions.known.get(path) && taskCountOf(db, path) - (trace?.mergeCount ?? 0) < BUSY
      return trace && (namesSymbol || likeness >= LIKE_INTENT || hits.some(isTelling))
        ? [{ trace, byError: false }]
        : []
    })
  const byError = tasksOfErrorsIn(db, text)
    .slice(0, MOST_TRIED)
    .flatMap(id => traceOf(db, id) ?? [])
    .sort((a, b) => b.playbook.time - a.playbook.time)
  return [...byError.map(trace => ({ trace, byError: true })), ...byFile]
}

function bearingsOf(db: Db, text: string, { known }: Mentions): Bearing[] {
  const words = new Set(text.match(/\w+/g))
  const intent = termsBesideFiles(intentOf(text))
  const found = [...known.keys()].flatMap(path => playbooksOfFile(db, path).map(playbook => ({ path, playbook })))
  return [...new Map(found.map(({ playbook }) => [playbook.id, playbook])).values()].map(playbook => {
    const hits = found.flatMap(one => (one.playbook.id === playbook.id ? one.path : []))
    const namesSymbol = playbook.files.some(
      ({ path, symbols }) => known.has(path) && symbols.some(name => isNamed(name, path, words)),
    )
    return { playbook, hits, namesSymbol, likeness: overlap(intent, termsBesideFiles(playbook.intent)) }
  })
}

/** The prompt names half of the playbook's files, or a part of a small playbook and little else. */
function isAbout({ playbook: { files }, hits, likeness }: Bearing, { known, others }: Mentions): boolean {
  if (likeness >= SAME_INTENT || hits.length >= files.length / 2) return true
  return hits.length > (known.size + others) / 2 && files.length - hits.length <= MOST_UNNAMED
}

function scoreOf({ playbook, hits, likeness, namesSymbol }: Bearing): number {
  return hits.length / playbook.files.length + 2 * likeness + (namesSymbol ? 0.5 : 0)
}

/** A symbol called after its file adds nothing to the file's name. */
function isNamed(symbol: string, path: string, words: ReadonlySet<string>): boolean {
  const name =
    symbol
      .replace(/[(#].*/, '')
      .split(/\.|::/)
      .at(-1) ?? ''
  return name.length > 3 && words.has(name) && !baseName(path).toLowerCase().startsWith(`${name.toLowerCase()}.`)
}

function termsBesideFiles(text: string): Set<string> {
  return new Set(termsOf(text.replace(/[\w@./-]+/g, word => (/\w\.[a-z]{1,4}\.?$/.test(word) ? ' ' : word))))
}
