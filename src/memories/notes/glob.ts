import { posix } from 'node:path'
import { isWithin } from '../../analysis/paths.ts'

const LONGEST_GLOB = 200
/** Matching time grows steeply with each, and a glob may have come with a pull. */
const MOST = { stars: 8, alternatives: 12, groups: 3 }

/** What is wrong with a glob, if anything. */
export function faultOfGlob(glob: string): string | undefined {
  const count = (mark: RegExp): number => glob.match(mark)?.length ?? 0
  if (glob.trim() === '') return 'it is empty'
  if (/\p{Cc}/u.test(glob)) return 'it holds a control character'
  if (glob.length > LONGEST_GLOB) return `it is longer than ${LONGEST_GLOB} characters`
  if (/^[/\\]|^[a-z]:|(?:^|\/)\.\.(?:\/|$)/i.test(glob)) return 'it leads out of the repository'
  for (const [open, close] of ['[]', '{}', '()']) {
    if (glob.split(open ?? '').length !== glob.split(close ?? '').length)
      return `its ${open} and ${close} do not pair up`
  }
  if (glob.startsWith('!')) return 'it says where the note does not apply'
  const isTooRich = count(/\*+/g) > MOST.stars || count(/[,|]/g) > MOST.alternatives || count(/[{(]/g) > MOST.groups
  return isTooRich || /\{[^{}]*\.\./.test(glob) ? 'it has too many wildcards' : undefined
}

/** The folder or file that a glob names before its first wildcard. */
export function fixedStartOf(glob: string): string {
  const parts = glob.split('/')
  const wild = parts.findIndex(part => /[*?{[(]/.test(part))
  return wild < 0 ? glob : parts.slice(0, wild).join('/')
}

/** A folder covers all in it, and a glob with no slash matches at any depth, as in `.gitignore`. */
export function covers(glob: string, path: string): boolean {
  if (isWithin(path, glob)) return true
  // Most paths lack one of the glob's plain parts, which is far quicker to see.
  if (!glob.split(/[@!+]?[{[(].*[}\])]|[*?/]/).every(part => path.includes(part))) return false
  // `matchesGlob` lets no wildcard match a leading dot.
  const undotted = (text: string): string => text.replace(/(?<=^|[/{,])\./g, '\u0001.')
  const pattern = undotted(glob.includes('/') ? glob : `**/${glob}`)
  return [pattern, `${pattern}/**`].some(one => posix.matchesGlob(undotted(path), one))
}
