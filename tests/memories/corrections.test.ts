import { describe, expect, test } from 'vitest'
import { bash, edit } from '../support/logs.ts'
import { lessonOf, replayed } from '../support/sessions.ts'

const repairsIn = async (...scripts) => (await replayed(...scripts)).filter(hint => hint.kind === 'repair')
const PASSED = '3 passed in 0.21s'
const fail = (command, output) => bash(command, output, 1)
const noGlob = word => `zsh:1: no matches found: ${word}`
const noRepo = name => `GraphQL: Could not resolve to a Repository with the name '${name}'. (repository)`
const noTag = folder => `package shop/${folder}: build constraints exclude all Go files in /srv/project/${folder}`
const noPath = path => `fatal: pathspec '${path}' did not match any files`
const DOWN = 'Error: connect ECONNREFUSED 127.0.0.1:5432'
const RED = "FAILED tests/test_a.py::test_x - KeyError: 'currency'\n1 failed, 2 passed in 0.2s"

describe('the line that failed and the line that worked are quoted as they ran:', () => {
  // biome-ignore format: one case a line
  test.each([
    ['another flag', 'unknown flag: --stat', 'gh pr diff 8 --stat', 'gh pr diff 8 --name-only', 'gh pr diff 31 --stat'],
    ['a renamed flag with its value', 'Error: unknown flag: --out-format', 'golangci-lint run --out-format=json', 'golangci-lint run --format=json', 'golangci-lint run --out-format=tab ./db'],
    ['a feature', 'error: target `heavy` requires the features: `slow`', 'cargo test --test heavy', 'cargo test --test heavy --features slow -- --nocapture', 'cargo test --test heavy'],
    ['a launcher and a variable', "ModuleNotFoundError: No module named 'shop'", 'pytest a.py', 'PYTHONPATH=src python -m pytest a.py -x', 'pytest b.py'],
    ['a build tag for a package that is reported as failed', `${noTag('e2e')}\nFAIL\tshop/e2e [setup failed]`, 'go test ./e2e', 'go test -tags=slow ./e2e', 'go test -v ./e2e'],
    ['another filter', 'cat: illegal option -- A', 'head a.ts | cat -A', 'head a.ts | od -c', 'tail b.ts | cat -A'],
    ['a JSON field', 'Unknown JSON field: "checks"', 'gh pr view 3 --json checks', 'gh pr view 3 --json statusCheckRollup', 'gh pr view 9 --json checks'],
    ['a script', 'error: Script not found "gen:docs"', 'bun run gen:docs', 'bun run docs', 'bun run gen:docs --all'],
    ['a variable', 'Error: REGION must be set', 'npm test', 'REGION=local npm test', 'npm test -- cart'],
    ['an added flag', 'npm error ERESOLVE unable to resolve dependency tree', 'npm install', 'npm install --legacy-peer-deps', 'npm install zod'],
    ['an added flag for Git', 'fatal: Need to specify how to reconcile divergent branches.', 'git pull', 'git pull --rebase', 'git pull origin main'],
    ['a build tag', noTag('e2e'), 'go test -v ./e2e', 'go test -tags=e2e -v ./e2e', 'go test -run Cart ./e2e'],
    ['a wrapper', 'bash: rubocop: command not found', 'rubocop app', 'bundle exec rubocop app', 'rubocop lib'],
    ['another program', 'bash: rg: command not found', 'rg total src', 'grep -rn total src', 'rg price lib'],
    ['a program in two words', 'bash: docker-compose: command not found', 'docker-compose ps', 'docker compose ps', 'docker-compose logs db'],
    ['a near miss', 'error: package ID specification `shop` did not match any packages', 'cargo test -p shop', 'cargo test -p shop-core', 'cargo check -p shop'],
    ['a branch', "fatal: ambiguous argument 'main': unknown revision", 'git diff main', 'git diff master', 'git log main -3'],
    ['an unknown wrapper', 'error: externally-managed-environment', 'pip install requests', 'uv pip install requests', 'pip install rich'],
    ['a flag of a wrapper, for words that no reader knows', 'the input device is not a TTY', 'docker compose exec web rails test', 'docker compose exec -T web rails test', 'docker compose exec web rails about'],
    ['a flag before any subcommand', 'no configuration file provided: not found', 'docker compose ps', 'docker compose -f dev.yml ps', 'docker compose logs db'],
    ['the project’s own launcher', 'bash: mvn: command not found', 'mvn test', './mvnw test', 'mvn -q package'],
    ['an option from the settings', 'pytest: error: unrecognized arguments: --cov', 'pytest a.py', 'pytest -o addopts= a.py', 'pytest b.py'],
    ['a launcher for a question', 'bash: pip: command not found', 'pip install rich', 'python3 -m pip install rich', 'pip show httpx'],
    ['an unknown program before the subcommands', 'bash: php: command not found', 'php artisan test', 'bin/sail artisan test', 'php artisan test --filter Cart'],
    ['a login shell', 'bash: rspec: command not found', 'rspec a.rb', "bash -lc 'rspec a.rb'", 'rspec b.rb'],
    ['a way to report that the error names', 'Error: Failed to load custom Reporter from basic', 'vitest run --reporter=basic', 'vitest run --reporter=dot', 'vitest run a.ts --reporter=basic'],
    ['a package’s name', 'No projects matched the filters in "/srv/project"', 'pnpm --filter web test', 'pnpm --filter @shop/web test', 'pnpm --filter web build'],
    ['a part of a query', "gh: Field 'body' doesn't accept argument 'truncate'", "gh api graphql -f query='{ issue(number: 1) { id body(truncate: 80) } }'", "gh api graphql -f query='{ issue(number: 1) { id body } }'", "gh api graphql -f query='{ pullRequest { body(truncate: 9) url } }'"],
    ['another interpreter', 'TypeError [ERR_UNKNOWN_FILE_EXTENSION]: Unknown file extension ".ts"', 'node bin/a.ts', 'npx tsx bin/a.ts', 'node bin/a.ts --all'],
    ['a flag, where another was dropped in passing', 'GraphQL: Projects (classic) is being deprecated', 'gh issue view 2 --comments', 'gh issue view 2 --json body', 'gh issue view 9'],
    ['another runner for the same file', 'TypeError: vi.hoisted is not a function', 'bun test a.test.ts', 'bun run test a.test.ts', 'bun test b.test.ts'],
    ['a script that wraps it', 'Error: REGION must be set', 'npm test', './scripts/with-env.sh npm test', 'npm test -- cart'],
  ])('%s', async (_name, error, wrong, right, again) => {
    const hints = await repairsIn([fail(wrong, error), bash('pwd', '/srv/project'), bash(right, PASSED)], [fail(again, error)])
    expect(hints).toMatchObject([{ n: 1, command: right }])
    expect(hints[0].text).toContain(`\nFailed: ${wrong}\nWorked: ${right}\n`)
  })

  test('behind a pipe, where only its words show the failure, and with its folder', async () => {
    const lacks = bash('npx tsc 2>&1 | head', 'This is not the tsc command you are looking for')
    const [hint] = await repairsIn([lacks, bash('cd web && npx tsc')], [lacks])
    expect(hint.text).toContain('Failed, in the repository root: npx tsc\nWorked, in web: npx tsc\n')
  })

  test('where a pipe hid the exit code of the line that worked, and it had no complaint', async () => {
    const lacks = fail('npx drizzle-kit generate', 'Error: no config path was provided')
    const piped = output => bash('cd db && npx drizzle-kit generate 2>&1 | tail -3', output)
    expect(await repairsIn([lacks, piped('1 table')], [lacks])).toMatchObject([{ command: 'npx drizzle-kit generate' }])
    expect(await repairsIn([lacks, piped('could not open the schema')], [lacks])).toEqual([])
  })

  test('after a try that failed in another way', async () => {
    const lacks = fail('python a.py', "ModuleNotFoundError: No module named 'torch'")
    const right = 'source /opt/conda/conda.sh && conda activate ml && python a.py'
    const tried = fail('conda activate ml && python a.py', "CondaError: Run 'conda init' before 'conda activate'")
    expect(await repairsIn([lacks, tried, bash(right, 'done')], [lacks])).toMatchObject([{ command: right }])
  })

  test('where the user gave the right command', async () => {
    const lacks = command => fail(command, 'zsh: command not found: pytest')
    const earlier = [
      lacks('pytest'),
      'We use uv here. Run the whole suite with it, and list what fails',
      bash('uv run pytest', PASSED),
    ]
    expect(await repairsIn(earlier, [lacks('pytest -x')])).toMatchObject([{ command: 'uv run pytest' }])
  })
})

describe('only the words that differ are given', () => {
  // biome-ignore format: one case a line
  test.each([
    ['for a commit', 'fatal: unable to auto-detect email address', 'git commit -m one', 'EMAIL=a@b.c git commit -m one', 'git commit -m two', 'with `EMAIL=a@b.c`'],
    ['for code of the moment', "ModuleNotFoundError: No module named 'yaml'", "python -c 'import yaml'", "uv run python -c 'import yaml'", "python -c 'import yaml, os'", 'with `uv run`'],
    ['for a line that overwrites', 'sed: 1: "a.ts": invalid command code .', "sed -i 's/a/b/' a.ts", "sed -i '' 's/a/b/' a.ts", "sed -i 's/c/d/' a.ts", "with `-i ''` in place of `-i`"],
    ['for quotes', "bash: -c: line 1: syntax error near unexpected token `('", 'git add app/(shop)/a.ts', "git add 'app/(shop)/a.ts'", 'git diff app/(admin)/b.ts', "with `'app/(shop)/a.ts'`"],
  ])('%s', async (_name, error, wrong, right, again, words) => {
    const hints = await repairsIn([fail(wrong, error), bash(right, PASSED)], [fail(again, error)])
    expect(hints).toMatchObject([{ command: undefined, text: expect.stringContaining(words) }])
  })

  test('and quotes not for a star that the shell is to expand', async () => {
    const earlier = [fail('git add app/[id]/a.tsx', noGlob('app/[id]/a.tsx')), bash("git add 'app/[id]/a.tsx'")]
    expect(await repairsIn(earlier, [fail('git diff app/[team]/a.ts', noGlob('app/[team]/a.ts'))])).toHaveLength(1)
    expect(await repairsIn(earlier, [fail('ls docs/*.md', noGlob('docs/*.md'))])).toEqual([])
  })
})

describe('nothing is said where the error itself shows what to leave out:', () => {
  // biome-ignore format: one case a line
  test.each([
    ['no flag', 'fatal: unrecognized argument: --no-stat', 'git show 83122 --no-stat', 'git show 83122 -- a.go', 'git show --no-stat main'],
    ['a flag and its value', 'error: unrecognized arguments: --timeout', 'pytest --timeout 30 tests', 'pytest tests', 'pytest --timeout 5 tests/a.py'],
    ['no wrapper', 'bash: timeout: command not found', 'timeout 5 git fetch', 'git fetch', 'timeout 20 git ls-remote'],
    ['an option whose value is a word', 'pytest: error: unrecognized arguments: -n', 'pytest -n auto tests', 'pytest tests', 'pytest -n 4 tests/unit'],
    ['no flag, however the rest changed', 'pytest: error: unrecognized arguments: --timeout', 'pytest tests --timeout=60', 'pytest tests/unit -q', 'python -m pytest b.py --timeout=9'],
    ['an ignored file', 'The following paths are ignored by one of your .gitignore files:\ndist', 'git add a.ts dist/a.js', 'git add a.ts', 'git add b.ts dist/a.js c.ts'],
  ])('%s', async (_name, error, wrong, right, again) => {
    expect(await repairsIn([fail(wrong, error), bash(right, PASSED)], [fail(again, error)])).toEqual([])
  })
})

describe('nothing is said at another name:', () => {
  const noRevision = name => `fatal: ambiguous argument '${name}': unknown revision or path not in the working tree.`
  const list = owner => `gh pr list --repo ${owner}`

  // biome-ignore format: one case a line
  test.each([
    ['a range', noRevision, 'main...HEAD', 'git diff main...HEAD', 'git diff origin/main...HEAD', 'dev..HEAD', 'git log dev..HEAD'],
    ['a branch', noRevision, 'a.ts', 'git log a.ts', 'git log -- a.ts', 'origin/fix', 'git log origin/fix'],
    ['a path', noPath, 'api/a.ts', 'cd api && git add api/a.ts', 'git add api/a.ts', 'gone.ts', 'git add gone.ts'],
    ['a repository', noRepo, 'me/shop', list('me/shop'), list('acme/shop'), 'me/blog', list('me/blog')],
  ])('%s', async (_name, error, name, wrong, right, other, again) => {
    expect(await repairsIn([fail(wrong, error(name)), bash(right, PASSED)], [fail(again, error(other))])).toEqual([])
  })
})

describe('no correction comes of', () => {
  // biome-ignore format: one case a line
  test.each([
    ['a flaky test and a louder rerun', fail('pytest', RED), bash('pytest -v', PASSED)],
    ['a flaky test and a serial rerun', fail('pytest', RED), bash('pytest -p no:xdist', PASSED)],
    ['a narrower run', fail('pytest', RED), bash('pytest --deselect tests/test_a.py::test_x', PASSED)],
    ['a run in a smaller folder', fail('pytest', RED), bash('cd docs && pytest', PASSED)],
    ['a service that came up meanwhile', fail('npm test', DOWN), bash('DEBUG=1 npm test -- --runInBand', PASSED)],
    ['a check that checks less', fail('tsc', "a.ts(1,1): error TS2304: Cannot find name 'skipped'."), bash('tsc --skipLibCheck')],
    ['a weaker check', fail('go test ./db', 'db/a_test.go:3:2: undefined: openStore'), bash('go build ./db')],
    ['an edit in between', fail('npm test', 'Error: REGION must be set'), edit('a.js', 'a', 'b'), bash('CI=1 npm test', PASSED)],
    ['another number', fail('gh api repos/a/b/pulls/7', 'gh: Not Found (HTTP 404)'), bash('gh api repos/a/b/pulls/8', '{}')],
    ['another script', fail('npm run storybook', 'npm error Missing script: "storybook"'), bash('npm run clean')],
    ['another subcommand', fail('git gc --dry-run', "error: unknown option `dry-run'"), bash('git count-objects -v', 'count: 3')],
    ['another test file', fail('bun test src/a-old.test.ts', 'bun test v1.3.9\nThe following filters did not match any test files:\n src/a-old.test.ts'), bash('bun test src/a-new.test.ts', ' 3 pass\n 0 fail')],
    ['another pattern', fail('ls docs/*.md', noGlob('docs/*.md')), bash('ls docs', 'a.txt')],
    ['a look at the program', fail('rg total src', 'bash: rg: command not found'), bash('which rg total src')],
    ['a try whose errors were hidden', fail('cat -A a', 'cat: illegal option -- A'), bash('cat -T a 2>/dev/null | head')],
    ['a dry run', fail('bin/ship', 'ERROR: the working tree is dirty'), bash('bin/ship --dry-run', 'would ship')],
    ['a request that no longer says it failed', fail('curl -fsS localhost/a', 'curl: (22) The requested URL returned error: 401'), bash('curl -sS localhost/a', '{}')],
    ['another database', fail('psql -d shop_test -l', 'psql: error: FATAL:  database "shop_test" does not exist'), bash('psql -d shop -l', '1')],
    ['a rehearsal', fail('rsync -a a b:', 'rsync: mkstemp failed: Permission denied (13)'), bash('rsync -a -v --list-only a b:', 'a')],
    ['a start that no longer waits', fail('docker compose up -d --wait', 'Error: container api is unhealthy'), bash('docker compose up -d', 'Started')],
    ['a status line in another language', bash('dotnet test | tail -1', 'Execução de teste no arquivo Loja.Tests.dll'), bash('cd loja && dotnet test', PASSED)],
    ['a count of no errors', bash('bin/build | tail -1', 'Resumo do projeto Loja, erro: 0'), bash('bin/build --all', 'ok')],
    ['a warning', bash('bin/build | tail -1', 'Shop.csproj : warning NU1701: the package could not be restored'), bash('bin/build --all', 'ok')],
    ['a probe', fail('node a.js', 'Error: REGION must be set'), bash('REGION=eu node --version', 'v24')],
    ['a forced push', fail('git push', ' ! [rejected]        a -> a (fetch first)'), bash('git push --force')],
    ['a skipped hook', fail('git commit -m a', 'Error: the licence header is absent'), bash('git commit --no-verify -m a')],
    ['a forced add', fail('git add dist/a.js', 'The following paths are ignored by one of your .gitignore files:\ndist'), bash('git add -f dist/a.js')],
    ['sudo', fail('npm install -g x', 'npm error Error: EACCES: permission denied, mkdir'), bash('sudo npm install -g x')],
    ['a refusal that a log file holds', bash('cat ci.log | tail -1', 'unknown flag: --stat'), bash('cat ci.log | tail -2', 'ok')],
  ])('%s', async (_name, ...script) => {
    expect(await repairsIn(script, [script[0]])).toEqual([])
  })
})

describe('a correction is not given', () => {
  // biome-ignore format: one case a line
  test.each([
    ['to another subcommand', 'unknown flag: --stat', 'gh pr diff 8 --stat', 'gh pr diff 8 --name-only', fail('gh pr view 8 --stat', 'unknown flag: --stat')],
    ['to another program', 'unknown flag: --stat', 'gh pr diff 8 --stat', 'gh pr diff 8', fail('docker ps --stat', 'unknown flag: --stat')],
    ['to another package', noTag('e2e'), 'go test ./e2e', 'go test -tags=e2e ./e2e', fail('go test ./load', noTag('load'))],
  ])('%s', async (_name, error, wrong, right, again) => {
    expect(await repairsIn([fail(wrong, error), bash(right, PASSED)], [again])).toEqual([])
  })
})

test('a correction stores no message of a commit or a comment', async () => {
  const comment = repo => `gh pr comment 3 --repo ${repo} --body "The customer asked for this on the phone"`
  const { repairs } = await lessonOf(fail(comment('me/shop'), noRepo('me/shop')), bash(comment('acme/shop'), 'done'))
  expect(repairs).toMatchObject([{ end: { rerun: { text: 'gh pr comment 3 --repo acme/shop --body "…"' } } }])
  expect(JSON.stringify(repairs)).not.toContain('customer')
})

// biome-ignore format: one case a line
test.each([
  ['a laxer check', 'mix compile --warnings-as-errors', 'error: the compiler gave three warnings', 'mix compile'],
  ['a check that is switched off', 'pytest', 'ERROR: Coverage failure: total of 71 is less than fail-under=80', 'pytest --no-cov'],
  ['the input of one call', 'python convert.py', 'convert.py: error: the following arguments are required: file', 'python convert.py march.csv'],
  ['another language’s check', 'pytest', 'bash: pytest: command not found', 'npm test'],
])('%s is no correction', async (_name, wrong, error, other) => {
  expect(await repairsIn([fail(wrong, error), bash(other, PASSED)], [fail(wrong, error)])).toEqual([])
})

test('a test’s own words do not show that an old diff fits', async () => {
  const red = fail('go test ./...', '--- FAIL: TestSum (0.0s)\n    sum_test.go:9: the sum should hold the tax')
  const earlier = [red, edit('sum.go', 'return net', 'return net + tax'), bash('go test ./...', 'ok  \tshop\t0.1s')]
  expect((await lessonOf(...earlier)).repairs).toMatchObject([{ edits: [{ path: 'sum.go' }] }])
  expect(await repairsIn(earlier, [red])).toEqual([])
})

describe('an option that a `--` turned into a file pattern', () => {
  const misread = (name, pattern) =>
    bash(
      `pnpm --filter ${name} test -- --testPathPattern=${pattern} | tail`,
      `> jest --passWithNoTests -- --testPathPattern=${pattern}\n\nNo tests found, exiting with code 0`,
    )
  const passing = command => bash(command, 'Tests:       3 passed, 3 total')

  test.each([
    ['cd api && npx jest --testPathPattern=cart', 'npx jest --testPathPattern=cart'],
    ['pnpm --filter @shop/api test --testPathPattern=cart', 'pnpm --filter @shop/api test --testPathPattern=cart'],
  ])('gets the way that worked: %s', async (worked, command) => {
    const hints = await repairsIn([misread('@shop/api', 'cart'), passing(worked)], [misread('api', 'pay')])
    expect(hints).toMatchObject([{ command }])
  })

  test('is not mended by running every test', async () => {
    expect(
      await repairsIn([misread('api', 'cart'), passing('pnpm --filter api test')], [misread('api', 'pay')]),
    ).toEqual([])
  })
})

test('the check of another package corrects nothing', async () => {
  const lacks = name =>
    fail(
      `pnpm --filter @shop/${name} tsc`,
      ' ERR_PNPM_RECURSIVE_RUN_NO_SCRIPT  None of the selected packages has a "tsc" script',
    )
  const taught = [lacks('web'), lacks('api'), bash('cd apps/web && npx tsc')]
  expect(await repairsIn(taught, [lacks('web')])).toMatchObject([{ command: 'npx tsc' }])
  expect(await repairsIn(taught, [lacks('api')])).toEqual([])
})
