import { expect, test } from 'vitest'
import { checkKey, covers } from '../../src/analysis/command/command.ts'
import { commandsIn, planOf } from '../../src/analysis/command/plan.ts'
import { RepoPaths } from '../../src/analysis/paths.ts'

const commandOf = line => commandsIn(line).at(-1)

test.each([
  ['mise run lint', 'lint', 'mise lint'],
  ['mise test:ci', 'test', 'mise test:ci'],
  ['mise run fmt:check', 'lint', 'mise fmt:check'],
  ['mise install', 'setup', 'mise install'],
  ['mise exec node@22 -- npm test', 'test', 'script test'],
  ['just test cart', 'test', 'just test'],
  ['make -k -j 8 V=1 lint', 'lint', 'make lint'],
  ['make -C api test', 'test', 'make api test'],
  ['make -n test', 'other', 'make test'],
  ['task fmt', 'fix', 'task fmt'],
  ['pnpm turbo run typecheck --filter=web', 'types', 'turbo typecheck'],
  ['npx nx run api:lint', 'lint', 'nx api:lint'],
  ['nx run-many -t test -p api', 'test', 'nx test'],
  ['tox -e lint', 'lint', 'tox lint'],
  ['tox -e py312 -- tests/a.py', 'test', 'tox py312'],
  ['nox -s mypy', 'types', 'nox mypy'],
  ['pdm run test', 'test', 'pdm test'],
  ['hatch run lint:check', 'lint', 'hatch lint:check'],
  ['deno task build', 'build', 'deno task build'],
  ['composer test', 'test', 'composer test'],
  ['./gradlew :app:spotlessApply', 'fix', 'gradlew gradle :app:spotlessApply'],
  ['npm -w api test', 'test', 'script --filter api test'],
  ['npm run lint --workspace api', 'lint', 'script --filter api lint'],
  ['npm run lint -w api', 'lint', 'script --filter api lint'],
  ['yarn workspace api test', 'test', 'script --filter api test'],
  ['yarn workspaces foreach -A run build', 'build', 'script --filter * build'],
  ['pnpm -F api test', 'test', 'script --filter api test'],
  ['pnpm -w test', 'test', 'script test'],
  ['bun --filter api test', 'test', 'script --filter api test'],
  ['pnpm --filter web exec tsc --noEmit', 'types', 'tsc --filter web'],
  ['uv run --group test --frozen pytest', 'test', 'pytest'],
  ['uv --directory svc run ruff check', 'lint', 'ruff svc check'],
  ['cargo +nightly clippy -- -D warnings', 'lint', 'cargo clippy'],
  ['go tool golangci-lint run', 'lint', 'golangci-lint run'],
  ['npx prettier@3 -w .', 'fix', 'prettier'],
  ['timeout -s KILL 5m sudo -u ci pytest', 'test', 'pytest'],
  ['docker compose -f ci.yml run --rm -e CI=1 -T test bundle exec rspec', 'test', 'rspec'],
  ['docker compose -f ci.yml up -d db', 'setup', 'docker compose up'],
  ['docker run -d -p 6379:6379 redis redis-server', 'setup', 'docker'],
  ['doppler run -c dev -- npm test', 'test', 'script test'],
  ['direnv exec . make test', 'test', 'make test'],
  ['with-vault --role ci -- bin/test', 'test', 'bin/test'],
  ['nix develop -c cargo test', 'test', 'cargo test'],
  ['./scripts/with-env pytest', 'test', 'pytest'],
  ['quietly bun install', 'setup', 'bun install'],
  ['newrunner run lint', 'lint', 'newrunner lint'],
  ['docker compose run web sh -c "bundle exec rspec"', 'test', 'bundle exec rspec'],
  ['yarn run jest', 'test', 'jest'],
  ['corepack pnpm test', 'test', 'script test'],
  ['terraform fmt -check', 'lint', 'terraform fmt'],
  ['tox -l', 'other', 'tox'],
  ['zig build', 'build', 'zig build'],
  ['sqlc generate', 'setup', 'sqlc generate'],
  ['service postgresql start', 'setup', 'service'],
  ['npm run test:setup', 'setup', 'script test:setup'],
  ['npm run build:test', 'build', 'script build:test'],
  ['go test -c ./cart', 'build', 'go test'],
])('%s', (line, purpose, runner) => {
  expect(commandOf(line)).toMatchObject({ purpose, runner, text: line })
})

test.each([
  'pkill -f vitest',
  'brew upgrade make',
  'ssh build-host make test',
  'cargo run -- pytest',
  'npm run deploy:test',
  'npm run db:apply',
  './scripts/fix-prod-data.sh',
  './scripts/format-disk.sh',
  'pytest --collect-only',
  'npm install --dry-run',
  'go mod graph',
  'prisma migrate status',
  'npm start',
])('%s is no check, fixer or set-up', line => {
  expect(commandOf(line).purpose).toMatch(/^(?:other|script)$/)
})

test.each([
  ['go test -tags e2e -timeout 1m30s ./cart', ['-tags e2e', '-timeout 1m30s'], ['./cart']],
  ['pytest --cov-report html -x tests', ['--cov-report html', '-x'], ['tests']],
  ['jest --some-new-option thing src/a.test.ts', ['--some-new-option thing'], ['src/a.test.ts']],
  ['jest --some-new-switch src/a.test.ts', ['--some-new-switch'], ['src/a.test.ts']],
  ['cargo test --release rounding', ['--release'], ['rounding']],
])('each option of %s keeps its value', (line, options, targets) => {
  expect(commandOf(line)).toMatchObject({ options, targets })
})

test("one package's run says nothing of another's, and the whole covers a part", () => {
  const key = line => checkKey(commandOf(line))
  const holds = (wide, narrow) => covers(commandOf(wide), commandOf(narrow))
  expect(key('npm test -w api')).toBe(key('npm -w api test'))
  expect(key('pnpm -F api exec tsc')).not.toBe(key('pnpm -F web exec tsc'))
  expect([holds('cargo test', 'cargo test -p api'), holds('cargo test -p web', 'cargo test -p api')]).toEqual([
    true,
    false,
  ])
  // The word after an unknown option may be a target.
  expect(holds('pytest --new-switch cart', 'pytest')).toBe(false)
})

test('targets and needs are found from the folder that an option names', () => {
  expect(commandOf('npm --prefix web test -- src/a.test.ts')).toMatchObject({
    folder: '',
    workFolder: 'web',
    scope: ['web/src/a.test.ts'],
    need: { path: 'web/package.json', entry: 'test' },
  })
})

test("a container's files are not the repository's", () => {
  const { parts } = planOf(
    'docker compose exec db rm data/a.db; docker exec web cat a.py',
    '/app',
    'bash',
    new RepoPaths('/app'),
  )
  expect(parts.map(part => part.is)).toEqual(['command'])
})

test('a change of dependencies names its manifest, and a plain install does not', () => {
  const lines = [
    'cd web && npm i zod',
    'go get example.com/a',
    'uv add rich',
    'npm install',
    'npm i -g zod',
    'cargo install ripgrep',
  ]
  expect(lines.map(line => commandOf(line).manifest ?? '')).toEqual([
    'web/package.json',
    'go.mod',
    'pyproject.toml',
    '',
    '',
    '',
  ])
})
