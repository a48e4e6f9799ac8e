import { list } from '../../base/strings.ts'
import { programName } from './tools.ts'

const PROGRAMS = new Map(
  Object.entries({
    javascript: 'npm, npx, pnpm, yarn, bun, bunx, node, deno, jest, vitest, mocha, eslint, biome, tsc',
    python: 'python, uv, poetry, pipenv, pytest, unittest, tox, ruff, flake8, pylint, mypy, pyright',
    go: 'go, gotestsum, golangci-lint, staticcheck',
    rust: 'cargo',
    ruby: 'ruby, bundle, rspec, rails, rubocop',
    php: 'php, composer, phpunit, pest, phpstan',
    jvm: 'mvn, gradle, sbt',
    dotnet: 'dotnet',
    elixir: 'mix',
    dart: 'dart, flutter',
    swift: 'swift, xcodebuild, swiftlint',
  }).flatMap(([language, programs]) => list(programs).map(program => [program, language])),
)

/** The language that a launcher's last known program serves. None for one that may run anything, as `make` does. */
export function languageOf(launcher: string[]): string | undefined {
  return launcher.map(word => PROGRAMS.get(programName(word))).findLast(Boolean)
}

export function areApart(one: string | undefined, other: string | undefined): boolean {
  return !!one && !!other && one !== other
}
