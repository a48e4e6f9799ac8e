import { setOf } from '../../base/strings.ts'
import type { Runner } from './recognise.ts'
import { programName } from './tools.ts'

/** Commands that surely change the file that lists a project's dependencies. An update may change only the lock file. */
const MANIFESTS: [RegExp, string][] = [
  [/^(?:npm|pnpm|yarn|bun) (?:add|remove|uninstall)$/, 'package.json'],
  [/^go get$/, 'go.mod'],
  [/^cargo (?:add|remove)$/, 'Cargo.toml'],
  [/^(?:uv|poetry) (?:add|remove)$/, 'pyproject.toml'],
  [/^bundle (?:add|remove)$/, 'Gemfile'],
  [/^composer (?:require|remove)$/, 'composer.json'],
]

const MANAGERS = setOf('npm, pnpm, yarn, bun, uv, poetry, pipenv, pdm')

export function manifestChangedBy(runner: string, args: string[], namesPackages: boolean): string | undefined {
  if (args.some(arg => ['-g', '--global', '--no-save', '--dry-run'].includes(arg))) return undefined
  const action = namesPackages ? runner.replace(/^(p?npm|bun) (?:install|i)$/, '$1 add') : runner
  return MANIFESTS.find(([pattern]) => pattern.test(action))?.[1]
}

export function managerOf(words: string[], start: number, { purpose, task }: Runner): string | undefined {
  const manager = words
    .slice(0, start + 1)
    .map(programName)
    .find(name => MANAGERS.has(name))
  // Bun is also a runtime, and any of them can install or fetch a tool for the whole machine.
  const isBesideProject =
    (manager === 'bun' && purpose !== 'setup' && !task) ||
    words.some(word => ['-g', '--global', 'dlx', 'tool'].includes(word))
  return isBesideProject ? undefined : manager
}

/** Its result is committed, so no other tree needs it. */
export function changesDependencies({ manifest, runner }: { manifest?: string | undefined; runner: string }): boolean {
  return (
    !!manifest ||
    /^go mod$|^(?:p?npm|yarn|bun|cargo|uv|poetry|bundle|composer) (?:up(?:date|grade)?|dedupe|lock)$/.test(runner)
  )
}
