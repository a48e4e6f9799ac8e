import { setOf } from '../../base/strings.ts'
import { programName } from './tools.ts'

/** The part of a repository that a command line points its program at. */
export interface Selection {
  /** As the program names them. `*` is all of them. */
  packages: string[]
  hasOwnTools?: boolean
  /** As typed. */
  folder?: string | undefined
}

/** Under a package manager, each package has scripts and tools of its own. */
const PACKAGE_OPTIONS = setOf(
  'pnpm --filter, pnpm -F, npm -w, npm --workspace, yarn workspace, bun --filter, bun -F, uv --package',
)
/** Elsewhere a package only narrows a run. */
export const NARROWING_OPTIONS = setOf(
  'turbo --filter, turbo -F, lerna --scope, nx -p, nx --projects, cargo -p, cargo --package, mvn -pl, mvn --projects',
)
const ALL_PACKAGES = setOf('pnpm -r, pnpm --recursive, npm --workspaces, npm -ws, yarn workspaces, bun --workspaces')
const FOLDER_OPTIONS =
  setOf(`pnpm -C, pnpm --dir, npm --prefix, npm -C, yarn --cwd, bun --cwd, uv --directory, poetry -C, poetry --directory,
    make -C, make --directory, go -C, env -C, mise -C, mise --cd, task -d, task --dir, just -d, gradle -p`)
/** These read their options after the task's name too. The others hand those on. */
const READS_TO_THE_END = setOf('npm, turbo, lerna, nx, cargo, mvn, make, go, task, gradle')
const WRAPPERS = setOf('npm, pnpm, yarn, bun, uv, poetry, env, mise')

/** Wrappers count too: `pnpm --filter web exec tsc`. */
export function selectionOf(words: string[], start: number, argsFrom: number): Selection {
  const selection: Selection = { packages: [] }
  const end = READS_TO_THE_END.has(programName(words[start] ?? '')) ? words.length : argsFrom
  let program = ''
  for (let at = 0; at < end && (at < start || words[at] !== '--'); at++) {
    const word = words[at] ?? ''
    if (at === start || (at < start && WRAPPERS.has(word))) program = programName(word)
    const [name = ''] = word.split('=', 1)
    const value = name === word ? words[at + 1] : word.slice(name.length + 1)
    const option = `${program} ${name}`
    selection.hasOwnTools ||= PACKAGE_OPTIONS.has(option) || ALL_PACKAGES.has(option)
    if ((PACKAGE_OPTIONS.has(option) || NARROWING_OPTIONS.has(option)) && value) selection.packages.push(value)
    else if (ALL_PACKAGES.has(option)) selection.packages.push('*')
    else if (FOLDER_OPTIONS.has(option)) selection.folder = value
  }
  return selection
}
