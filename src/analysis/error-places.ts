import { posix } from 'node:path'
import type { Command } from './command/command.ts'
import type { Locate } from './output/located.ts'
import { baseName, isOutside, isWithin, type RepoPaths } from './paths.ts'

/** How npm, pnpm, turbo and make name the folder that they work in. */
const WORK_FOLDER =
  /^(?:\S+ )?> \S+@\S* \S+ (\/.+|[A-Z]:\\.+)$|^(\/[^\n:]+):\n.?ERR_PNPM|^npm (?:error|ERR!) path (.+)$|^\S+ +ERROR:? +(?:command finished with error: )?command \(([^)\n]+)\)|^make\S{0,8} Entering directory .(.+).$/gm
const BANNER = /^(?:\S+ )?> (\S+)@\S* \S+ (\/.+|[A-Z]:\\.+)$/gm
const ENTERS_PACKAGES = /\b(?:npm|pnpm|yarn|turbo|lerna|nx|make)\b/
const MOST_PACKAGES = 200

/** Tools print paths from the folder that they ran in, which a workspace's runner picks by a package's name. */
export class ErrorPlaces {
  readonly #paths: RepoPaths
  readonly #knownFiles: ReadonlySet<string>
  readonly #packages = new Map<string, string>()

  constructor(paths: RepoPaths, knownFiles: ReadonlySet<string>) {
    this.#paths = paths
    this.#knownFiles = knownFiles
  }

  /** The command with its package's folder, and what turns a path that it printed into the repository's. */
  of(command: Command, cwd: string, output: string): { command: Command; locate: Locate } {
    const named = ENTERS_PACKAGES.test(command.text) ? this.#foldersIn(output, cwd) : []
    const { workspace, task } = command
    for (const [, name = '', folder] of named.length > 0 ? output.matchAll(BANNER) : [])
      if (this.#packages.size < MOST_PACKAGES) this.#packages.set(baseName(name), this.#paths.of(cwd, folder))
    const isOnePackage = !!workspace && !/[*\s]|\.\.\./.test(workspace)
    if (isOnePackage && named.length === 1 && this.#packages.size < MOST_PACKAGES)
      this.#packages.set(baseName(workspace), named[0] ?? '')
    const own = isOnePackage ? this.#packages.get(baseName(workspace)) : undefined
    const folders = own === undefined ? named : [own]
    const need =
      own && task && command.runner.startsWith('script ') ? { path: `${own}/package.json`, entry: task } : command.need
    const locate = (file: string, name?: string): string => {
      const isPlaced = /^(?:[\\/~]|\w+:)/.test(file) || isOutside(command.workFolder)
      const path = isPlaced ? undefined : (this.#inPackage(file, name, named) ?? this.#locate(file, folders, command))
      return path === undefined || path.startsWith('..') ? this.#paths.of(cwd, file) : path
    }
    return { command: own ? { ...command, workFolder: own, need } : command, locate }
  }

  #foldersIn(output: string, cwd: string): string[] {
    const named = output.matchAll(WORK_FOLDER).map(([, ...groups]) => this.#paths.of(cwd, groups.find(Boolean)))
    // A root script that hands on to a package names the root first.
    return [...new Set(named)].filter(folder => folder && !isOutside(folder)).slice(0, MOST_PACKAGES)
  }

  /** Many packages have a `src/index.ts`, so a line's label says more than the files that the session knows. */
  #inPackage(file: string, name: string | undefined, named: string[]): string | undefined {
    if (!name) return undefined
    const folder = this.#packages.get(name) ?? named.find(folder => baseName(folder) === name)
    if (folder !== undefined) return isWithin(file, folder) ? file : posix.join(folder, file.replaceAll('\\', '/'))
    return this.#knownFiles.values().find(path => `/${path}`.endsWith(`/${name}/${file}`))
  }

  #locate(file: string, folders: string[], { workFolder, workspace, scope, runner, text }: Command): string {
    const under = (folder: string): string => posix.join(folder, file.replaceAll('\\', '/'))
    const candidates = [...folders, workFolder, ''].map(under)
    const known = candidates.find(path => this.#knownFiles.has(path))
    if (known) return known
    if ([...folders, workFolder].some(folder => folder && isWithin(file, folder))) return under('')
    if (folders.length === 1) return candidates[0] ?? file
    // Go's tests name a file without its folder.
    const isBareGo = /^\w+\.go$/.test(file)
    const alike =
      workspace || isBareGo || folders.length > 0 ? [...this.#knownFiles].filter(path => path.endsWith(`/${file}`)) : []
    if (alike.length === 1) return alike[0] ?? file
    const isOneGoPackage = isBareGo && runner === 'go test' && scope.length === 1 && !text.includes('...')
    return under(isOneGoPackage ? (scope[0] ?? '') : workFolder)
  }
}
