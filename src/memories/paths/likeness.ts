import { posix } from 'node:path'
import { isTestPath } from '../../analysis/paths.ts'

/** Names that many folders have, so that the name alone says nothing. */
const COMMON_NAME =
  /^(?:index|main|mod|lib|__init__|types?|utils?|config|readme|package|tsconfig|page|route|src|tests?|(?:docker|make|just|gem)file|cargo|pom|build|pyproject|composer|pubspec|mix|go|models|views|urls|conftest|variables|outputs|\.env|\.gitignore)$/i

/** These languages share packages, and each has a source folder of its own. */
const JVM = /^\.(?:java|kt|scala|groovy)$/

/** How surely `right` is what `wrong` was meant to be: 0 for not at all. */
export function likeness(wrong: string, right: string): number {
  const [a, b] = [posix.parse(wrong), posix.parse(right)]
  // A test that is not there is not its subject, nor the other way round.
  if (wrong === right || right === '' || isTestPath(a.base) !== isTestPath(b.base)) return 0
  const [ours, theirs] = [a.dir.split('/'), b.dir.split('/')]
  const isNear = a.dir === '' || b.dir === '' || isSubsequence(ours, theirs) || isSubsequence(theirs, ours)
  if (a.base === b.base) {
    if (!COMMON_NAME.test(a.name)) return isNear ? 4 : 2
    return isNear && ours.at(-1) === theirs.at(-1) ? 4 : 0
  }
  if (a.dir === b.dir && plain(a.name) === plain(b.name) && isSameSort(a.ext, b.ext)) return 5
  if (['.kts', '.dist'].some(ending => right === wrong + ending || wrong === right + ending)) return 5
  if (a.name === b.name && !COMMON_NAME.test(a.name) && [a, b].every(({ ext }) => JVM.test(ext))) return 3
  if (a.dir === b.dir && a.ext === b.ext && haveOneRoot(plain(a.name), plain(b.name))) return 3
  // A module that is a folder, or the folder that holds what a missing one was thought to.
  if (b.dir === `${a.dir}/${a.name}`.replace(/^\//, '') && /^(?:index|mod|__init__)$/.test(b.name)) return 3
  return a.ext === '' && !a.base.startsWith('.') && right === a.dir ? 1 : 0
}

function plain(name: string): string {
  return name.toLowerCase().replace(/^docker-(?=compose)|[-_.]/g, '')
}

/** `.yml` and `.yaml`, or `.js` and `.tsx`, but not `.ts` and `.css`. */
function isSameSort(a: string, b: string): boolean {
  const sortOf = (ext: string): string =>
    /^\.(?:[cm]?[jt]sx?|json[c5]?|ya?ml|toml|)$/.test(ext) ? 'script' : /^\.(?:mdx?|rst|txt)$/.test(ext) ? 'prose' : ext
  return sortOf(a) === sortOf(b) || a.startsWith(b) || b.startsWith(a)
}

/** `logger` and `logging`, or `user` and `users`, but not `user_api` and `user_db`. */
function haveOneRoot(a: string, b: string): boolean {
  const root = (name: string): string => name.replace(/(?:ations?|ings?|ers?|ors?|ies|e?s|e|y)$/, '')
  return root(a).length > 2 && root(a) === root(b)
}

function isSubsequence(short: string[], long: string[]): boolean {
  return long.reduce((at, part) => (part === short[at] ? at + 1 : at), 0) === short.length
}
