import { describe, expect, test } from 'vitest'
import { doing } from '../support/hooks.ts'
import { bash, call, edit } from '../support/logs.ts'
import { scratchRepo } from '../support/repo.ts'
import { live, ofKind, replayed } from '../support/sessions.ts'

const repairsIn = async (...scripts) => (await replayed(...scripts)).filter(hint => hint.kind === 'repair')
const PASSED = '3 passed in 0.21s'
const fail = (command, output) => bash(command, output, 1)
const rejected = (command, branch = 'a') =>
  fail(
    command,
    `To host:shop.git\n ! [rejected]        ${branch} -> ${branch} (fetch first)\nerror: failed to push some refs`,
  )
const refused = port => fail('npm test', `Error: connect ECONNREFUSED 127.0.0.1:${port}`)
const noClient = command => fail(command, "Error: Cannot find module './gen/client.js'\n  code: 'MODULE_NOT_FOUND'")
const DOWN = fail('pytest', 'E   ConnectionRefusedError: [Errno 111] Connection refused\n1 error in 0.10s')

describe('a set-up is given after any failed command:', () => {
  const PULLS = [rejected('git push origin a'), bash('git pull --rebase origin a && git push origin a')]

  test.each([
    ['a', 'git pull --rebase origin a'],
    ['b', 'git pull --rebase …'],
  ])('a pull, but not of another task’s branch (%s)', async (branch, command) => {
    const hints = await repairsIn(PULLS, [rejected(`git push origin ${branch}`, branch)])
    expect(hints).toMatchObject([{ command }])
    expect(hints[0].text).not.toContain('git push')
  })

  test('where the check went on to fail on the code', async () => {
    const untidy = command => fail(command, 'db/a.go:3:2: missing go.sum entry for module providing package a.dev/pq')
    const earlier = [
      untidy('go test ./...'),
      bash('go mod tidy'),
      fail('go test ./...', 'db/a.go:3:2: undefined: open'),
    ]
    expect(await repairsIn(earlier, [untidy('go vet ./db')])).toMatchObject([{ command: 'go mod tidy' }])
  })

  test('in one line with the command, where only the shell was changed', async () => {
    const ascii = command => fail(command, "UnicodeEncodeError: 'ascii' codec can't encode character in position 0")
    const earlier = [ascii('pytest'), bash('export LANG=C.UTF-8 && pytest', PASSED)]
    expect(await repairsIn(earlier, [ascii('pytest a.py')])).toMatchObject([
      { command: 'export LANG=C.UTF-8 && pytest' },
    ])
  })

  const NO_ENGINE = 'error shop@1.0.0: The engine "node" is incompatible with this module.'
  const noGem = name => `a.rb:5:in 'b': Could not find ${name} in locally installed gems (Bundler::GemNotFound)`

  // biome-ignore format: one case a line
  test.each([
    ['mix test', '** (Postgrex.Error) relation "orders" does not exist', 'mix ecto.migrate'],
    ['terraform validate', '╷\n│ Error: Module not installed\n╵', 'terraform init -backend=false'],
    ['php artisan test', 'Error: no application key has been specified', 'php artisan key:generate'],
    ['make test', '[错误] 数据库未初始化，请先建表', 'make init-db'],
    ['bundle exec rspec', noGem('pg-1.5.6'), 'bundle install', noGem('rack-3.0.9')],
  ])('in any language: %s', async (check, error, command, again = error) => {
    const earlier = [fail(check, error), bash(command), bash(check, PASSED)]
    expect(await repairsIn(earlier, [fail(check, again)])).toMatchObject([{ command }])
  })

  test('behind a pipe, where only an unknown tool’s error line shows the failure', async () => {
    const error = 'error: the glyph atlas is out of date'
    const earlier = [fail('zig build', error), bash('make generate'), bash('zig build')]
    expect(await repairsIn(earlier, [bash('zig build 2>&1 | tail', error)])).toMatchObject([
      { command: 'make generate' },
    ])
  })

  test('for a commit hook that says nothing when it passes', async () => {
    const stopped = file => fail('git commit -m a', `Would reformat: ${file}\n1 file would be reformatted`)
    const earlier = [
      stopped('a.py'),
      bash('make format', '1 file reformatted'),
      bash('git commit -m a', '[main 1a2b3c4] a'),
    ]
    expect(await repairsIn(earlier, [stopped('b.py')])).toMatchObject([{ command: 'make format' }])
  })

  test('with a version manager from the home folder', async () => {
    const command = 'source ~/.nvm/nvm.sh && nvm use 22 && npm test'
    const earlier = [fail('npm test', NO_ENGINE), bash(command, PASSED)]
    expect(await repairsIn(earlier, [fail('npm test', NO_ENGINE)])).toMatchObject([{ command }])
  })

  test('with a variable of PowerShell', async () => {
    const lacks = command => call('pwsh', { command }, 'Error: REGION must be set\n[exit code: 1]')
    const earlier = [lacks('npm test'), call('pwsh', { command: '$env:REGION = "local"; npm test' }, PASSED)]
    expect(await repairsIn(earlier, [lacks('npm run e2e')])).toMatchObject([{ command: '$env:REGION="local"' }])
  })

  test('where the user was asked in between', async () => {
    const broken = fail('git status', 'fatal: unable to read e53647ba1f1e5203bedff558b482f178db045555')
    const mended = [bash('git read-tree HEAD'), bash('git status --short')]
    const earlier = [broken, bash('git fsck'), 'Rebuild the index of this worktree from its last commit', mended]
    expect(await repairsIn(earlier, [broken])).toMatchObject([{ command: 'git read-tree HEAD' }])
  })
})

describe('there is no hint', () => {
  const STARTS_DB = [refused(5432), bash('docker compose up -d postgres'), bash('npm test', 'ok')]
  const mismatch = name =>
    fail(
      'bun test',
      `error: expect(received).toBe(expected)\n      at <anonymous> (src/a.test.ts:9:15)\n(fail) ${name}\n 2 pass\n 1 fail`,
    )
  const turbo = line => fail('turbo run test', `till:test: ${line}\n ERROR  run failed: command  exited (1)`)
  const noSchema = fail('dotnet build', 'error: the ledger schema could not be loaded')
  const wrongType = fail('tsc', "a.ts(3,9): error TS2339: Property 'coupon' does not exist on type 'Cart'.")
  const headed = line => fail('./check.sh', `== Shop consistency check ==\n${line}`)
  const noValue = name => fail('pytest', `${name}.py:3: in f\nE   TypeError: 'NoneType' object is not subscriptable`)
  const unformatted = fail('deno fmt --check', 'error: Found 1 not formatted file in 9 files')
  const untidy = fail('go vet ./...', 'go: updates to go.mod needed; to update it:\n\tgo mod tidy')
  const busy = fail('npm start', 'Error: listen EADDRINUSE: address already in use :::3000')
  const generates = (test, generate) => [noClient(test), bash(generate), bash(test, 'ok')]

  test('but for the same fault', async () => {
    expect(await repairsIn(STARTS_DB, [refused(5432)])).toMatchObject([{ command: 'docker compose up -d postgres' }])
    const store = generates('pnpm --filter store test', 'pnpm --filter store generate')
    expect(await repairsIn(store, [noClient('pnpm --filter store build')])).toHaveLength(1)
  })

  // biome-ignore format: one case a line
  test.each([
    ['for another port', STARTS_DB, refused(6379)],
    ['for a bare assertion', [mismatch('codegen'), bash('bun run build'), bash('bun test', ' 3 pass\n 0 fail')], mismatch('billing')],
    ['for a bare LoadError', [fail('rspec', 'LoadError:'), bash('bundle install'), bash('rspec', '3 examples, 0 failures')], fail('rspec', 'LoadError:')],
    ['for a closing line', [turbo("Error: Cannot find module './gen/a.js'"), bash('pnpm generate'), bash('turbo run test')], turbo('AssertionError: expected 5 to be 4')],
    ['in another folder', generates('cd apps/store && npm test', 'cd apps/store && npm run generate'), noClient('cd apps/admin && npm test')],
    ['for another workspace', generates('pnpm --filter store test', 'pnpm --filter store generate'), noClient('pnpm --filter admin test')],
    ['for another module of Gradle', generates('./gradlew :store:test', './gradlew :store:generate'), noClient('./gradlew :admin:test')],
    ['for another project of Nx', generates('nx test store', 'nx run store:codegen'), noClient('nx test admin')],
    ['from a formatter, for a wrong type', [wrongType, bash('prettier --write .', 'a.ts 20ms'), bash('tsc')], wrongType],
    ['for the same heading', [headed('de.json lacks 3 keys'), bash('make generate'), bash('./check.sh')], headed('fr.json has a stray comma')],
    ['for a missing value in another file', [noValue('a'), bash('make generate'), bash('pytest', PASSED)], noValue('b')],
    ...['composer install', 'mkdir -p out', 'npm run build', 'black .', 'export PYTEST_DEBUG=1'].map(command => [`from ${command}, where a server did not answer`, [DOWN, bash(command), bash('pytest', PASSED)], DOWN]),
    ['from the fixer of the tool that failed', [unformatted, bash('deno fmt'), bash('deno fmt --check')], unformatted],
    ['from a command that the output names', [untidy, bash('go mod tidy'), bash('go vet ./...')], untidy],
    ['from a failed build behind tail', [noSchema, bash('npm run generate'), bash('dotnet build 2>&1 | tail -3', '    0 Warning(s)\n    1 Error(s)')], noSchema],
    ['from an install that had nothing to do', [DOWN, bash('npm install', 'up to date, audited 3 packages'), bash('pytest', PASSED)], DOWN],
    ['from a pull that brought another’s fix', [DOWN, bash('git pull'), bash('pytest', PASSED)], DOWN],
    ['from staging files', [fail('git commit -m a', 'Error: the client files are not staged'), bash('git add client/a.ts'), bash('git commit -m a')], fail('git commit -m b', 'Error: the client files are not staged')],
    ['from a generator beside a kill', [busy, bash('lsof -ti :3000 | xargs kill'), bash('npm run generate'), bash('npm start', 'ready')], busy],
    ['from a reset', [rejected('git push'), bash('git fetch && git reset --hard origin/a'), bash('git push')], rejected('git push')],
    ['from a set-up beside an edit', [rejected('git push'), bash('git fetch'), edit('a.js', 'a', 'b'), bash('git push')], rejected('git push')],
    ...['docker compose logs db', 'pg_isready -h localhost', 'free -m', 'npm outdated', 'docker compose down -v'].map(command =>
      [`from ${command}`, [DOWN, bash(command, 'fine'), bash('pytest', PASSED)], DOWN]),
  ])('%s', async (_name, earlier, now) => {
    expect(await repairsIn(earlier, [now])).toEqual([])
  })
})

describe('in a running session', () => {
  const PACKAGE = { 'package.json': '{ "scripts": { "test": "", "generate": "" } }', 'package-lock.json': '{}' }
  const broken = fail('npm test', 'Error: the rate table has no currency column')

  test.each([
    [false, 1],
    [true, 0],
  ])('a command is credited unless the user changed a file between steps (%s)', async (byUser, hints) => {
    const repo = scratchRepo({ ...PACKAGE, 'rates.csv': 'rate\n' })
    const look = doing(bash('ls', 'rates.csv'), () => void (byUser && repo.write({ 'rates.csv': 'currency,rate\n' })))
    await live(repo, [broken, look, bash('npm run generate'), bash('npm test', 'ok')])
    expect(ofKind(await live(repo, [broken]), 'repair')).toHaveLength(hints)
  })

  test('npm is not offered after a move to pnpm', async () => {
    const repo = scratchRepo(PACKAGE)
    const lacks = fail('node app.js', "Error: Cannot find module 'left-pad'")
    await live(repo, [lacks, bash('npm install', 'added 1 package'), bash('node app.js')])
    expect(ofKind(await live(repo, [lacks]), 'repair')).toHaveLength(1)
    repo.commit('Move to pnpm', { 'package-lock.json': null, 'pnpm-lock.yaml': '' })
    expect(ofKind(await live(repo, [lacks]), 'repair')).toEqual([])
  })
})

describe('where other failures always stand', () => {
  const OLD = "FAILED tests/test_tz.py::test_zone - KeyError: 'CET'"
  const NO_TABLE = 'E   sqlite3.OperationalError: no such table: accounts\nFAILED tests/test_db.py::test_count'
  const alone = fail('pytest tests/test_db.py -q', `${NO_TABLE}\n1 failed in 0.1s`)
  const better = command => fail(command, `${OLD}\n1 failed, 4 passed in 0.1s`)
  const MIGRATE = bash('make db', 'Applied 1 migration')

  test('a set-up is proved by another spelling that gets past the error', async () => {
    const session = [alone, MIGRATE, better('python -m pytest -v')]
    expect(await repairsIn(session, [alone])).toMatchObject([{ command: 'make db' }])
  })

  test('a set-up for the second error is proved by the suite', async () => {
    const unloaded = ([file, module]) =>
      `FAIL ${file}\n  ● Test suite failed to run\n\n    Cannot find module '${module}' from '${file}'\n\n      at load (${file}:1:1)\n`
    const jest = (...files) => fail('npm test', `${files.map(unloaded).join('\n')}\nTests:       2 passed, 2 total`)
    const [chart, schema] = [
      ['test/chart.test.js', 'canvas'],
      ['test/schema.test.js', '../lib/schema'],
    ]
    const taught = [jest(chart, schema), bash('npm run compile', 'Wrote lib/schema.js'), jest(chart)]
    expect(await repairsIn(taught, [jest(chart, schema)])).toMatchObject([{ command: 'npm run compile' }])
    expect(await repairsIn(taught, [jest(chart)])).toEqual([])
  })

  test('a copy of a settings file is a set-up too', async () => {
    const unset = fail('pytest', 'E   RuntimeError: DATABASE_URL is not set\n1 error in 0.1s')
    const hints = await repairsIn([unset, bash('cp .env.example .env'), better('pytest')], [unset])
    expect(hints).toMatchObject([{ command: 'cp .env.example .env' }])
  })

  test.each([
    ['a runner that follows a set-up', [alone, MIGRATE, better('make test')]],
    ['a runner that follows a silent script', [alone, bash('sh scripts/tables.sh'), better('make test')]],
    [
      'a rerun whose reason a pipe cut off',
      [alone, MIGRATE, bash('pytest -q | tail -3', `FAILED tests/test_db.py::test_count\n${OLD}\n2 failed in 0.1s`)],
    ],
  ])('no credit goes to %s', async (_name, session) => {
    expect(await repairsIn(session, [alone])).toEqual([])
  })

  test('a fixer is proved by its findings being gone', async () => {
    const old = 'clock/a.go:6:1: Error return value is not checked (errcheck)\n\tf.Close()\n\t^'
    const lint = file => fail('make lint', `${old}\n${file}:9:1: File is not properly formatted (gofmt)`)
    const taught = [lint('db/a.go'), bash('gofmt -w db/a.go'), fail('make lint', old)]
    expect(await repairsIn(taught, [lint('api/b.go')])).toMatchObject([{ command: 'gofmt -w …' }])
  })
})
