import type { Runner } from './recognise.ts'
import { programName } from './tools.ts'

/** Commands that change a project's dependencies, and the file that lists those. */
const MANIFESTS: [RegExp, string][] = [
  [/^(?:npm|pnpm|yarn|bun) (?:add|remove|uninstall|update|up|upgrade|dedupe)$/, 'package.json'],
  [/^go (?:get|mod tidy)$/, 'go.mod'],
  [/^cargo (?:add|remove|update)$/, 'Cargo.toml'],
  [/^(?:uv|poetry) (?:add|remove|update|lock)$/, 'pyproject.toml'],
  [/^bundle (?:add|remove|update)$/, 'Gemfile'],
  [/^composer (?:require|remove|update)$/, 'composer.json'],
]

export function manifestChangedBy(runner: string, args: string[], namesPackages: boolean): string | undefined {
  if (args.some(arg => /^(?:-g|--global|--no-save|--dry-run)$/.test(arg))) return undefined
  const action =
    runner === 'go mod' ? `${runner} ${args[0]}` : namesPackages ? runner.replace(/ (?:install|i)$/, ' add') : runner
  return /^(?:bundle|composer|cargo) (?:install|i)$/.test(runner)
    ? undefined
    : MANIFESTS.find(([pattern]) => pattern.test(action))?.[1]
}

export function managerOf(words: string[], start: number, { purpose, task }: Runner): string | undefined {
  const manager = words
    .slice(0, start + 1)
    .map(programName)
    .find(name => /^(?:p?npm|yarn|bun|uv|poetry|pipenv|pdm)$/.test(name))
  // Bun is also a runtime, and any of them can install or fetch a tool for the whole machine.
  const isBesideProject =
    (manager === 'bun' && purpose !== 'setup' && !task) || words.some(word => /^(?:-g|--global|dlx|tool)$/.test(word))
  return isBesideProject ? undefined : manager
}
