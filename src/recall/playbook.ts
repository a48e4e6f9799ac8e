import { baseName } from '../analysis/paths.ts'
import { overlap, termsOf } from '../analysis/terms.ts'
import { intentOf } from '../learn/prompts.ts'
import type { Playbook } from '../learn/records.ts'
import { pathsNamed, taskCountOf, tasksOfErrorsIn } from '../store/anchors.ts'
import type { Db } from '../store/db.ts'
import { playbooksOfFile, type Trace, traceOf } from '../store/traces.ts'

/** How many files in the repository end in a name. */
export type CountNamesakes = (name: string) => Promise<number>

const LONGEST_PROMPT = 16_000
const FILE_NAMES = [/[\w@./\\-]+/g, /[^\s`'"“”‘’(),，。：]+/g, /(?<=[`'"])[^`'"\n]{1,200}(?=[`'"])/g]
/** A file that this many other tasks changed says nothing of what a new task is for. */
const BUSY = 2
const LIKE_INTENT = 0.3
const MOST_TRIED = 5

/** The traces that a prompt's files and errors lead to, the best first. Prose alone leads to none. */
export async function tracesFor(
  db: Db,
  prompt: string,
  countNamesakes?: CountNamesakes,
): Promise<{ trace: Trace; byError: boolean }[]> {
  const text = prompt.slice(0, LONGEST_PROMPT)
  const named = await filesNamedIn(db, text, countNamesakes)
  const words = new Set(text.match(/\w+/g))
  const intent = termsBesideFiles(intentOf(text))
  const candidates = new Map(
    [...named.keys()].flatMap(path =>
      playbooksOfFile(db, path).map(playbook => [playbook.id, { playbook, via: path }] as const),
    ),
  )

  const byFile = [...candidates.values()]
    .map(({ playbook, via }) => {
      const hits = [...new Set([via, ...playbook.files.map(file => file.path).filter(path => named.has(path))])]
      const likeness = overlap(intent, termsBesideFiles(playbook.intent))
      const namesSymbol = playbook.files.some(
        ({ path, symbols }) => hits.includes(path) && symbols.some(name => isNamed(name, path, words)),
      )
      const share = hits.length / playbook.files.length
      return { playbook, hits, likeness, namesSymbol, share, score: share + 2 * likeness + (namesSymbol ? 0.5 : 0) }
    })
    .sort((a, b) => b.score - a.score || b.playbook.time - a.playbook.time)
    .slice(0, MOST_TRIED)
    .flatMap(({ playbook, hits, likeness, namesSymbol, share }) => {
      const trace = traceOf(db, playbook.id)
      if (!trace) return []
      const isQuiet = (path: string): boolean => !!named.get(path) && taskCountOf(db, path) - trace.mergeCount < BUSY
      return isAnchored(playbook, {
        share,
        likeness,
        namesSymbol,
        quiet: hits.some(isQuiet),
        named: named.size,
        hits: hits.length,
      })
        ? [{ trace, byError: false }]
        : []
    })
  const byError = tasksOfErrorsIn(db, text)
    .slice(0, MOST_TRIED)
    .flatMap(id => traceOf(db, id) ?? [])
    .sort(
      (a, b) =>
        Number(candidates.has(b.playbook.id)) - Number(candidates.has(a.playbook.id)) ||
        b.playbook.time - a.playbook.time,
    )
  return [...byError.map(trace => ({ trace, byError: true })), ...byFile]
}

interface Evidence {
  /** The share of the playbook's files that the prompt names. */
  share: number
  likeness: number
  namesSymbol: boolean
  quiet: boolean
  named: number
  hits: number
}

function isAnchored(playbook: Playbook, { share, likeness, namesSymbol, quiet }: Evidence): boolean {
  if (likeness >= 2 * LIKE_INTENT) return true
  return share >= 1 / 3 && (quiet || namesSymbol || likeness >= LIKE_INTENT) && playbook.files.length > 0
}

/** The known files that a text names, each with whether the name can only mean that file. */
async function filesNamedIn(db: Db, text: string, countNamesakes?: CountNamesakes): Promise<Map<string, boolean>> {
  const mentions = new Set(
    FILE_NAMES.flatMap(names => text.match(names) ?? [])
      .filter(word => word.length < 300)
      .map(word =>
        word
          .replaceAll('\\', '/')
          .replace(/^(?:@|\.\/)/, '')
          .replace(/(?::\d+)*[.:?!]*$/, ''),
      )
      .filter(word => /\.\w+$|\/|file$/.test(word)),
  )
  const named = new Map<string, boolean>()
  for (const mention of mentions) {
    const paths = pathsNamed(db, baseName(mention)).filter(path => `/${path}`.endsWith(`/${mention}`))
    const isWholePath = mention.includes('/') && paths.includes(mention)
    const isUnique = isWholePath || (paths.length === 1 && ((await countNamesakes?.(mention)) ?? 1) <= 1)
    for (const path of isWholePath ? [mention] : paths) named.set(path, isUnique || !!named.get(path))
  }
  return named
}

/** A symbol called after its file adds nothing to the file's name. */
function isNamed(symbol: string, path: string, words: ReadonlySet<string>): boolean {
  const name = symbol.split(/\.|::|#/).at(-1) ?? ''
  return name.length > 3 && words.has(name) && !baseName(path).toLowerCase().startsWith(`${name.toLowerCase()}.`)
}

function termsBesideFiles(text: string): Set<string> {
  return new Set(
    termsOf(
      text
        .split(' ')
        .filter(word => !/^[\w@`./-]+\.\w+\W*$/.test(word))
        .join(' '),
    ),
  )
}
