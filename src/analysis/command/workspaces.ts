import { list, programName } from './tools.ts'

/** The part of a repository that a command line points its program at. */
export interface Selection {
  /** As the program names them. `*` is all of them. */
  packages: string[]
  /** As typed. */
  folder?: string | undefined
}

const PACKAGE_OPTIONS = new Set(
  list(`pnpm --filter, pnpm -F, npm -w, npm --workspace, yarn workspace, bun --filter, bun -F, uv --package,
    turbo --filter, turbo -F, lerna --scope, nx -p, nx --projects, cargo -p, cargo --package, mvn -pl, mvn --projects`),
)
const ALL_PACKAGES = new Set(
  list('pnpm -r, pnpm --recursive, npm --workspaces, npm -ws, yarn workspaces, bun --workspaces'),
)
const FOLDER_OPTIONS = new Set(
  list(`pnpm -C, pnpm --dir, npm --prefix, npm -C, yarn --cwd, bun --cwd, uv --directory, poetry -C, poetry --directory,
    make -C, make --directory, go -C, env -C, mise -C, mise --cd, task -d, task --dir, just -d, gradle -p`),
)
/** These read their options after the task's name too. The others hand those on. */
const READS_TO_THE_END = /^(?:npm|turbo|lerna|nx|cargo|mvn|make|go|task|gradle)$/

/** Wrappers count too: `pnpm --filter web exec tsc`. */
export function selectionOf(words: string[], start: number, argsFrom: number): Selection {
  const selection: Selection = { packages: [] }
  const end = READS_TO_THE_END.test(programName(words[start] ?? '')) ? words.length : argsFrom
  let program = ''
  for (let at = 0; at < end && (at < start || words[at] !== '--'); at++) {
    const word = words[at] ?? ''
    if (at === start || (at < start && /^(?:p?npm|yarn|bun|uv|poetry|env|mise)$/.test(word)))
      program = programName(word)
    const [name = ''] = word.split('=', 1)
    const value = name === word ? words[at + 1] : word.slice(name.length + 1)
    const option = `${program} ${name}`
    if (PACKAGE_OPTIONS.has(option) && value) selection.packages.push(value)
    else if (ALL_PACKAGES.has(option)) selection.packages.push('*')
    else if (FOLDER_OPTIONS.has(option)) selection.folder = value
  }
  return selection
}
