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
