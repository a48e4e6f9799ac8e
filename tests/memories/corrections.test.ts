import { describe, expect, test } from 'vitest'
import { bash, call, edit } from '../support/logs.ts'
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

describe('the smallest change is applied to the present command:', () => {
  // biome-ignore format: one case a line
  test.each([
    ['another flag', 'unknown flag: --stat', 'gh pr diff 8 --stat', 'gh pr diff 8 --name-only', 'gh pr diff 31 --stat', 'gh pr diff 31 --name-only'],
    ['no flag', 'fatal: unrecognized argument: --no-stat', 'git show 83122 --no-stat', 'git show 83122 -- a.go', 'git show --no-stat main', 'git show main'],
    ['a renamed flag with its value', 'Error: unknown flag: --out-format', 'golangci-lint run --out-format=json', 'golangci-lint run --format=json', 'golangci-lint run --out-format=tab ./db', 'golangci-lint run --format=tab ./db'],
    ['a flag and its value', 'error: unrecognized arguments: --timeout', 'pytest --timeout 30 tests', 'pytest tests', 'pytest --timeout 5 tests/a.py', 'pytest tests/a.py'],
    ['a flag whose value is spelled apart', 'python -m pytest: error: unrecognized arguments: --timeout', 'python -m pytest --timeout=9 tests', 'python -m pytest tests', 'python -m pytest --timeout 5 tests/a.py', 'python -m pytest tests/a.py'],
    ['a value that became an operand', 'CACError: Unknown option `--testPathPattern`', 'vitest run --testPathPattern=cart', 'vitest run cart', 'vitest run --testPathPattern=pay', 'vitest run pay'],
    ['a flag, without what only showed more', 'error: target `heavy` requires the features: `slow`', 'cargo test --test heavy', 'cargo test --test heavy --features slow -- --nocapture', 'cargo test --test heavy', 'cargo test --test heavy --features slow'],
    ['a launcher, without what only showed more', "ModuleNotFoundError: No module named 'shop'", 'pytest a.py', 'PYTHONPATH=src python -m pytest a.py -x', 'pytest b.py', 'PYTHONPATH=src python -m pytest b.py'],
    ['a build tag for a package that is reported as failed', `${noTag('e2e')}\nFAIL\tshop/e2e [setup failed]`, 'go test ./e2e', 'go test -tags=slow ./e2e', 'go test -v ./e2e', 'go test -tags=slow -v ./e2e'],
    ['a flag of Git itself', "error: unexpected argument '-C' found", 'git -C /srv/project status', 'git status', 'git -C /srv/project log -3', 'git log -3'],
    ['a flag in a pipe', 'cat: illegal option -- A', 'cat -A a.ts | head -3', 'head -3 a.ts | cat -v', 'cat -A b.ts | head', 'cat -v b.ts | head'],
    ['another filter', 'cat: illegal option -- A', 'head a.ts | cat -A', 'head a.ts | od -c', 'tail b.ts | cat -A', 'tail b.ts | od -c'],
    ['a JSON field', 'Unknown JSON field: "checks"', 'gh pr view 3 --json checks', 'gh pr view 3 --json statusCheckRollup', 'gh pr view 9 --json checks', 'gh pr view 9 --json statusCheckRollup'],
    ['a subcommand', "error: unrecognized subcommand 'ls'", 'rustup ls --verbose', 'rustup list --verbose', 'rustup ls', 'rustup list'],
    ['a script', 'error: Script not found "gen:docs"', 'bun run gen:docs', 'bun run docs', 'bun run gen:docs --all', 'bun run docs --all'],
    ['a variable', 'Error: REGION must be set', 'npm test', 'REGION=local npm test', 'npm test -- cart', 'REGION=local npm test -- cart'],
    ['a variable for Git', 'fatal: unable to auto-detect email address', 'git commit -m one', 'EMAIL=a@b.c git commit -m one', 'git commit -m two', 'EMAIL=a@b.c git commit -m two'],
    ['an added flag', 'npm error ERESOLVE unable to resolve dependency tree', 'npm install', 'npm install --legacy-peer-deps', 'npm install zod', 'npm install --legacy-peer-deps zod'],
    ['an added flag for Git', 'fatal: Need to specify how to reconcile divergent branches.', 'git pull', 'git pull --rebase', 'git pull origin main', 'git pull --rebase origin main'],
    ['a build tag', noTag('e2e'), 'go test -v ./e2e', 'go test -tags=e2e -v ./e2e', 'go test -run Cart ./e2e', 'go test -tags=e2e -run Cart ./e2e'],
    ['a wrapper', 'bash: rubocop: command not found', 'rubocop app', 'bundle exec rubocop app', 'rubocop lib', 'bundle exec rubocop lib'],
    ['no wrapper', 'bash: timeout: command not found', 'timeout 5 git fetch', 'git fetch', 'timeout 20 git ls-remote', 'git ls-remote'],
    ['another program', 'bash: rg: command not found', 'rg total src', 'grep -rn total src', 'rg price lib', 'grep -rn price lib'],
    ['a program in two words', 'bash: docker-compose: command not found', 'docker-compose ps', 'docker compose ps', 'docker-compose logs db', 'docker compose logs db'],
    ['a near miss', 'error: package ID specification `shop` did not match any packages', 'cargo test -p shop', 'cargo test -p shop-core', 'cargo check -p shop', 'cargo check -p shop-core'],
    ['a branch', "fatal: ambiguous argument 'main': unknown revision", 'git diff main', 'git diff master', 'git log main -3', 'git log master -3'],
    ['an unknown wrapper', 'error: externally-managed-environment', 'pip install requests', 'uv pip install requests', 'pip install rich', 'uv pip install rich'],
    ['a flag of a wrapper, for words that no reader knows', 'the input device is not a TTY', 'docker compose exec web rails test', 'docker compose exec -T web rails test', 'docker compose exec web rails about', 'docker compose exec -T web rails about'],
    ['a flag before any subcommand', 'no configuration file provided: not found', 'docker compose ps', 'docker compose -f dev.yml ps', 'docker compose logs db', 'docker compose -f dev.yml logs db'],
    ['the project’s own launcher', 'bash: mvn: command not found', 'mvn test', './mvnw test', 'mvn -q package', './mvnw -q package'],
    ['an interpreter', 'bash: python: command not found', "python -c 'print(1)'", "python3 -c 'print(1)'", 'python tools/a.py', 'python3 tools/a.py'],
    ['quotes in a line that no shell can read', "bash: syntax error near unexpected token `('", 'git add app/(shop)/a.ts', "git add 'app/(shop)/a.ts'", 'git diff app/(admin)/b.ts', "git diff 'app/(admin)/b.ts'"],
    ['a field among others', 'Unknown JSON field: "status"', 'gh pr checks 3 --json name,status', 'gh pr checks 3 --json name,state', 'gh pr checks 9 --json status,statusUrl', 'gh pr checks 9 --json state,statusUrl'],
    ['an option that came too late', "fatal: option '--stat' must come before non-option arguments", 'git diff a.ts --stat', 'git diff --stat a.ts', 'git diff main b.ts --stat', 'git diff --stat main b.ts'],
    ['an option whose value is a word', 'pytest: error: unrecognized arguments: -n', 'pytest -n auto tests', 'pytest tests', 'pytest -n 4 tests/unit', 'pytest tests/unit'],
    ['an option from the settings', 'pytest: error: unrecognized arguments: --cov', 'pytest a.py', 'pytest -o addopts= a.py', 'pytest b.py', 'pytest -o addopts= b.py'],
    ['a module’s name', "ModuleNotFoundError: No module named 'forms'", './manage.py test forms', './manage.py test shop.forms', './manage.py test forms -v2', './manage.py test shop.forms -v2'],
    ['no wrapper, whatever its time', 'bash: timeout: command not found', 'timeout 60 npm test', 'npm test', 'timeout 90 pytest', 'pytest'],
    ['a launcher for a question', 'bash: pip: command not found', 'pip install rich', 'python3 -m pip install rich', 'pip show httpx', 'python3 -m pip show httpx'],
    ['an unknown program before the subcommands', 'bash: php: command not found', 'php artisan test', 'bin/sail artisan test', 'php artisan test --filter Cart', 'bin/sail artisan test --filter Cart'],
    ['a login shell', 'bash: rspec: command not found', 'rspec a.rb', "bash -lc 'rspec a.rb'", 'rspec b.rb', "bash -lc 'rspec b.rb'"],
    ['a command within another', 'fatal: Not a valid object name main', 'git diff $(git merge-base HEAD main)', 'git diff $(git merge-base HEAD master)', 'git reset --hard $(git merge-base HEAD main)', 'git merge-base HEAD master'],
    ['no field among others', 'Unknown JSON field: "merged"', 'gh pr view 3 --json merged,state', 'gh pr view 3 --json state', 'gh pr view 4 --json title,merged', 'gh pr view 4 --json title'],
    ['a -- before an option', "error: unexpected argument '--nocapture' found", 'cargo test cart --nocapture', 'cargo test cart -- --nocapture', 'cargo test -p core till --nocapture', 'cargo test -p core till -- --nocapture'],
    ['no flag, however the rest changed', 'pytest: error: unrecognized arguments: --timeout', 'pytest tests --timeout=60', 'pytest tests/unit -q', 'python -m pytest b.py --timeout=9', 'python -m pytest b.py'],
    ['a way to report that the error names', 'Error: Failed to load custom Reporter from basic', 'vitest run --reporter=basic', 'vitest run --reporter=dot', 'vitest run a.ts --reporter=basic', 'vitest run a.ts --reporter=dot'],
    ['a package’s name', 'No projects matched the filters in "/srv/project"', 'pnpm --filter web test', 'pnpm --filter @shop/web test', 'pnpm --filter web build', 'pnpm --filter @shop/web build'],
    ['an environment for inline code', "ModuleNotFoundError: No module named 'yaml'", "python -c 'import yaml'", "uv run python -c 'import yaml'", "python -c 'import yaml, os'", "uv run python -c 'import yaml, os'"],
    ['an ignored file', 'The following paths are ignored by one of your .gitignore files:\ndist', 'git add a.ts dist/a.js', 'git add a.ts', 'git add b.ts dist/a.js c.ts', 'git add b.ts c.ts'],
    ['a part of a query', "gh: Field 'body' doesn't accept argument 'truncate'", "gh api graphql -f query='{ issue(number: 1) { id body(truncate: 80) } }'", "gh api graphql -f query='{ issue(number: 1) { id body } }'", "gh api graphql -f query='{ pullRequest { body(truncate: 9) url } }'", "gh api graphql -f query='{ pullRequest { body url } }'"],
  ])('%s', async (_name, error, wrong, right, again, offered) => {
    const hints = await repairsIn([fail(wrong, error), bash('pwd', '/srv/project'), bash(right, PASSED)], [fail(again, error)])
    expect(hints).toMatchObject([{ n: 1, command: offered }])
  })

  const noRevision = name => `fatal: ambiguous argument '${name}': unknown revision or path not in the working tree.`
  const noTests = name => `error: no tests match the pattern "${name}" in this module`

  // biome-ignore format: one case a line
  test.each([
    ['a range', noRevision, 'main...HEAD', 'git diff main...HEAD', 'git diff origin/main...HEAD', 'main..HEAD', 'git log main..HEAD', 'git log origin/main..HEAD'],
    ['a path that is gone', noRevision, 'src/a.ts', 'git log -3 src/a.ts', 'git log -3 -- src/a.ts', 'lib/b.ts', 'git log --oneline lib/b.ts', 'git log --oneline -- lib/b.ts'],
    ['a path from the root', noPath, 'api/a.ts', 'cd api && git add api/a.ts', 'cd api && git add a.ts', 'api/b.ts', 'cd api && git add api/b.ts', 'git add b.ts'],
    ['a test', noTests, 'Cart', 'mvn test -Dtest=Cart', 'mvn test -am -Dtest=Cart', 'Till', 'mvn test -Dtest=Till', 'mvn test -am -Dtest=Till'],
  ])('for another name: %s', async (_name, error, name, wrong, right, other, again, offered) => {
    const hints = await repairsIn([fail(wrong, error(name)), bash(right, PASSED)], [fail(again, error(other))])
    expect(hints).toMatchObject([{ command: offered }])
  })

  test('no -- before a branch, which would make it a path', async () => {
    const earlier = [fail('git log a.ts', noRevision('a.ts')), bash('git log -- a.ts', 'commit')]
    expect(await repairsIn(earlier, [fail('git log origin/fix', noRevision('origin/fix'))])).toEqual([])
  })

  test('an option that another subcommand needed is only told', async () => {
    const lacks = command => fail(command, 'X No default remote repository has been set.')
    const [hint] = await repairsIn(
      [lacks('gh pr list'), bash('gh pr list -R acme/shop', '#1')],
      [lacks('gh pr view 3')],
    )
    expect(hint.text).toContain('the command with `-R acme/shop`.')
  })

  test('behind a pipe, where only its words show the failure', async () => {
    const lacks = bash('npx tsc 2>&1 | head', 'This is not the tsc command you are looking for')
    const [hint] = await repairsIn([lacks, bash('cd web && npx tsc')], [lacks])
    expect(hint.text).toContain('in web:\nnpx tsc\n')
  })

  test('only the program’s name, where its rest changed too', async () => {
    const lacks = command => fail(command, 'zsh: command not found: python')
    const earlier = [lacks('python -m ruff check'), bash('python3 -m pytest', PASSED)]
    expect(await repairsIn(earlier, [lacks('python -m mypy .')])).toMatchObject([{ command: 'python3 -m mypy .' }])
  })

  test('where the user gave the right command', async () => {
    const lacks = command => fail(command, 'zsh: command not found: pytest')
    const earlier = [
      lacks('pytest'),
      'We use uv here. Run the whole suite with it, and list what fails',
      bash('uv run pytest', PASSED),
    ]
    expect(await repairsIn(earlier, [lacks('pytest -x')])).toMatchObject([{ command: 'uv run pytest -x' }])
  })

  test.each([
    ['-i', "-i ''", file => `sed: 1: "${file}": invalid command code .`],
    ["-i ''", '-i', file => `sed: can't read s/${file}/b/: No such file or directory`],
  ])('sed %s is told of sed %s, and no command that overwrites is given', async (wrong, right, error) => {
    const sed = (option, file) => `sed ${option} 's/${file}/b/' ${file}`
    const earlier = [fail(sed(wrong, 'a.ts'), error('a.ts')), bash(sed(right, 'a.ts'))]
    const [hint] = await repairsIn(earlier, [fail(sed(wrong, 'b.ts'), error('b.ts'))])
    expect(hint.text).toContain(`the command with \`${right}\` in place of \`${wrong}\`.\nProof: the command`)
    expect(hint.command).toBeUndefined()
    expect(await repairsIn(earlier, [fail(sed(right, 'b.ts'), error('b.ts'))])).toEqual([])
  })

  const QUOTES = [fail('git add app/[id]/a.tsx', noGlob('app/[id]/a.tsx')), bash("git add 'app/[id]/a.tsx'")]

  test('quotes, for each word that needs them, but not for a star that the shell is to expand', async () => {
    const both = fail('git diff app/[team]/a.ts app/[x]/b.ts', noGlob('app/[team]/a.ts'))
    expect(await repairsIn(QUOTES, [both])).toMatchObject([{ command: "git diff 'app/[team]/a.ts' 'app/[x]/b.ts'" }])
    expect(await repairsIn(QUOTES, [fail('ls docs/*.md', noGlob('docs/*.md'))])).toEqual([])
  })

  test('a folder, for any path that was sought from the wrong one', async () => {
    const earlier = [fail('cd api && git add api/a.ts', noPath('api/a.ts')), bash('git add api/a.ts')]
    const [hint] = await repairsIn(earlier, [fail('cd web && git add web/b.ts', noPath('web/b.ts'))])
    expect(hint.text).toContain('What worked instead, in the repository root:\ngit add web/b.ts\n')
    expect(await repairsIn(earlier, [fail('git add gone.ts', noPath('gone.ts'))])).toEqual([])
  })

  test('the right name, for another near miss and not for another name', async () => {
    const list = owner => `gh pr list --repo ${owner}`
    const earlier = [fail(list('me/shop'), noRepo('me/shop')), bash(list('acme/shop'), '#1')]
    expect(await repairsIn(earlier, [fail(list('shop-inc/shop'), noRepo('shop-inc/shop'))])).toMatchObject([
      { command: list('acme/shop') },
    ])
    expect(await repairsIn(earlier, [fail(list('me/blog'), noRepo('me/blog'))])).toEqual([])
  })

  test('behind a pipe that hides the exit code', async () => {
    const refused = file => bash(`cat -A ${file} | head`, 'cat: illegal option -- A')
    expect(await repairsIn([refused('a'), bash('cat -v a | head', 'x')], [refused('b')])).toMatchObject([
      { command: 'cat -v b | head' },
    ])
  })

  test('where the corrected run got as far as failing tests, and another check passed later', async () => {
    const tail = `${'    cart_test.go:9: step done\n'.repeat(40)}--- FAIL: TestCart (0.1s)\nFAIL\tshop/e2e\t1.9s\nFAIL`
    const earlier = [
      fail('go test ./e2e', noTag('e2e')),
      bash('go test -tags=e2e ./e2e | tail -42', tail),
      bash('make test', PASSED),
    ]
    expect(await repairsIn(earlier, [fail('go test -v ./e2e', noTag('e2e'))])).toMatchObject([
      { command: 'go test -tags=e2e -v ./e2e' },
    ])
  })

  test('no `cd`, where the shell is already there', async () => {
    const within = (workdir, command, output) => call('bash', { command, workdir }, output)
    const again = (folder, test) =>
      within(folder, `cd ${folder} && ${test}`, `bash: cd: ${folder}: No such file or directory\n[exit code: 1]`)
    const [hint] = await repairsIn(
      [again('api', 'pytest'), within('api', 'pytest', PASSED)],
      [again('web', 'npm test')],
    )
    expect(hint.text).toContain('without `cd web`, as the shell is already there, in web:\nnpm test\n')
  })

  test('only in words, where the change does not fit', async () => {
    const refused = linter =>
      fail(`golangci-lint run --enable=${linter} --disable-all`, 'Error: unknown flag: --disable-all')
    const earlier = [
      fail('gh api repos/a/b/pulls/comments/7', 'gh: Not Found (HTTP 404)'),
      bash('gh api repos/a/b/pulls/3/comments/7', '{}'),
    ]
    const [address] = await repairsIn(earlier, [fail('gh api repos/a/b/pulls/comments/9', 'gh: Not Found (HTTP 404)')])
    expect(address).toMatchObject({
      command: undefined,
      text: expect.stringContaining('`repos/a/b/pulls/3/comments/7` in place of'),
    })
    expect(await repairsIn(earlier, [fail('gh api repos/a/b/issues/9', 'gh: Not Found (HTTP 404)')])).toEqual([])
    const [flags] = await repairsIn(
      [refused('unused'), bash('golangci-lint run --no-config -E unused', '0 issues.')],
      [refused('gosec')],
    )
    expect(flags.text).toContain('`--no-config -E unused` in place of `--enable=unused --disable-all`')
    expect(flags.command).toBe('golangci-lint run --no-config -E gosec')
  })
})

describe('no correction is learned from', () => {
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
    ['a forced push', fail('git push', ' ! [rejected]        a -> a (fetch first)'), bash('git push --force')],
    ['a skipped hook', fail('git commit -m a', 'Error: the licence header is absent'), bash('git commit --no-verify -m a')],
    ['a forced add', fail('git add dist/a.js', 'The following paths are ignored by one of your .gitignore files:\ndist'), bash('git add -f dist/a.js')],
    ['sudo', fail('npm install -g x', 'npm error Error: EACCES: permission denied, mkdir'), bash('sudo npm install -g x')],
    ['a refusal that a log file holds', bash('cat ci.log | tail -1', 'unknown flag: --stat'), bash('cat ci.log | tail -2', 'ok')],
  ])('%s', async (_name, ...script) => {
    const { repairs } = await lessonOf(...script)
    expect(repairs.filter(({ fix }) => fix.kind === 'substitute')).toEqual([])
  })
})

describe('a correction is not given', () => {
  // biome-ignore format: one case a line
  test.each([
    ['to another subcommand', 'unknown flag: --stat', 'gh pr diff 8 --stat', 'gh pr diff 8 --name-only', fail('gh pr view 8 --stat', 'unknown flag: --stat')],
    ['to another program', 'unknown flag: --stat', 'gh pr diff 8 --stat', 'gh pr diff 8', fail('docker ps --stat', 'unknown flag: --stat')],
    ['to another package', noTag('e2e'), 'go test ./e2e', 'go test -tags=e2e ./e2e', fail('go test ./load', noTag('load'))],
    ['in a command that destroys', noGlob('a/[id]/b.ts'), 'git add a/[id]/b.ts', "git add 'a/[id]/b.ts'", fail('rm -rf a/[x]', noGlob('a/[x]'))],
  ])('%s', async (_name, error, wrong, right, again) => {
    expect(await repairsIn([fail(wrong, error), bash(right, PASSED)], [again])).toEqual([])
  })
})

test('a program that worked as a filter is never offered without its file', async () => {
  const refused = file => fail(`sort -V ${file} | head`, 'sort: illegal option -- V')
  const offered = (then, now) => repairsIn([refused(then), bash(`head ${then} | sort -n`, '1')], [refused(now)])
  expect(await offered('a.txt', 'b.txt')).toMatchObject([{ command: 'sort -n b.txt | head' }])
  expect(await offered('VERSIONS', 'TAGS')).toEqual([])
})

test('a correction stores no message of a commit or a comment', async () => {
  const comment = repo => `gh pr comment 3 --repo ${repo} --body "The customer asked for this on the phone"`
  const { repairs } = await lessonOf(fail(comment('me/shop'), noRepo('me/shop')), bash(comment('acme/shop'), 'done'))
  expect(repairs).toMatchObject([{ fix: { worked: 'gh pr comment 3 --repo acme/shop --body "…"' } }])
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
  expect((await lessonOf(...earlier)).repairs).toMatchObject([{ fix: { kind: 'edit' } }])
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
    ['cd api && npx jest --testPathPattern=cart', 'npx jest --testPathPattern=pay'],
    ['pnpm --filter @shop/api test --testPathPattern=cart', 'pnpm --filter @shop/api test --testPathPattern=pay'],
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
