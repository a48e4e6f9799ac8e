import { describe, expect, test } from 'vitest'
import { tasksIn } from '../../src/engine/feed-log.ts'
import { bash, call, event, read } from '../support/logs.ts'
import { fails } from '../support/outputs.ts'
import { scratchDir, scratchRepo } from '../support/repo.ts'
import { logOf } from '../support/sessions.ts'

const stepsOf = async (...script) => (await Array.fromAsync(tasksIn(logOf(script))))[0].steps
const runsOf = async (...script) => (await stepsOf(...script)).at(-1).effects.filter(effect => effect.is === 'run')

const ALL = 'mise run fmt && mise run lint && mise run test:ci 2>&1 | tail'
const UNCHECKED = 'db/users.go:31:9: Error return value of `rows.Close` is not checked (errcheck)'
const RED = '--- FAIL: TestTotal (0.00s)\n    cart_test.go:9: got 1, want 2\nFAIL\nFAIL\tshop/cart\t0.1s'
const MISTYPED = "src/feed.ts(14,7): error TS2322: Type 'string' is not assignable to type 'FeedId'."

test.each([
  ['all pass', bash(ALL, '0 issues.\nok  \tshop/cart\t0.1s'), 'passed passed passed'],
  ['the last fails behind tail', bash(ALL, `0 issues.\n${RED}\n[test:ci] ERROR task failed`), 'passed passed failed'],
  ['the second fails', bash(ALL, `${UNCHECKED}\n[lint:go] ERROR task failed`, 1), 'passed failed none'],
  [
    'the runner names the first',
    bash(ALL, 'a.go:3:1: expected declaration\n[fmt] ERROR task failed', 1),
    'failed none none',
  ],
  [
    'an end behind tail was not reached',
    bash(
      'bin/build && pytest | tail',
      'Traceback (most recent call last):\n  File "gen.py", line 1, in <module>\nOSError: the disk is full',
      1,
    ),
    'failed none',
  ],
  [
    'two fail behind pipes',
    bash('mise run lint | tail; go test ./... | tail', `${UNCHECKED}\n${RED}`),
    'failed failed',
  ],
  [
    'a task that the runner does not name is not blamed',
    bash('mise run lint | tail && mise run test | tail', `${RED}\n[test] ERROR task failed`),
    'none failed',
  ],
  ['a type error stops the line', bash('npm run typecheck && npm test', MISTYPED, 2), 'failed none'],
  ['a guess clears no earlier check', bash('bin/lint && bin/test', 'Error: the disk is full', 1), 'none failed'],
  ['an unknown wrapper swallows the exit code', bash('quietly go test ./...', RED), 'failed'],
  [
    'the failing file tells two test runs apart',
    fails({ command: 'pytest tests/test_tax.py && pytest tests/test_cart.py' }),
    'passed failed',
  ],
  ['an echo shows the pass', bash('bin/test && echo green || echo red', 'green'), 'passed'],
  ['an echo shows the exit code', bash('bin/test; echo "exit: $?"', 'exit: 3'), 'failed'],
  ['unknown words behind tail', bash('zig build 2>&1 | tail -3', 'Time Elapsed 00:00:01.20'), 'none'],
  ['a count of errors behind tail', bash('zig build 2>&1 | tail', 'Build finished, errors=2'), 'none'],
  ['a word of success behind tail', bash('zig build 2>&1 | tail', 'Build completed, 0 errors'), 'passed'],
  ["only a runner's banner", bash('bun run typecheck 2>&1 | tail', '$ tsc --noEmit'), 'passed'],
  ["an echo is not the build's word", bash('zig build | tail; echo done', 'linking app\ndone'), 'none'],
  ['hidden errors', bash('go build ./... 2>/dev/null | tail'), 'none'],
  [
    'a pass before head cut the rest',
    bash('go test ./... | head -2', 'ok  \tshop/a\t0.1s\nok  \tshop/b\t0.1s'),
    'none',
  ],
  ['a pass that head left whole', bash('go test ./... | head -20', 'ok  \tshop/a\t0.1s\nok  \tshop/b\t0.1s'), 'passed'],
])('%s', async (_name, step, outcomes) => {
  expect((await runsOf(step)).map(run => run.outcome).join(' ')).toBe(outcomes)
})

test('each run carries its own findings', async () => {
  const [lint, tests] = await runsOf(bash('mise run lint | tail; go test ./... | tail', `${UNCHECKED}\n${RED}`))
  expect(lint.reading).toMatchObject({ diagnostics: [{ rule: 'errcheck' }], failedTests: [] })
  expect(tests.reading).toMatchObject({ diagnostics: [], failedTests: expect.arrayContaining(['TestTotal']) })
  const [fixer, , unreached] = await runsOf(bash(ALL, `${UNCHECKED}\n[lint] ERROR task failed`, 1))
  expect([fixer.reading.errors, unreached.reading.errors]).toEqual([[], []])
})

test.each([
  ['npm install', 'added 12 packages in 1s', true],
  ['npm install', 'up to date, audited 12 packages in 1s', false],
  ['pip install -r requirements.txt', 'Requirement already satisfied: a\nSuccessfully installed b-1.0', true],
  ['docker compose up -d db', ' Container shop-db-1  Running', false],
  ['docker compose up -d db', ' Container shop-db-1  Started', true],
  ['npm run lint:fix', 'Checked 9 files in 5ms. No fixes applied.', false],
  ['bin/rates', 'Wrote gen/rates.js', true],
  ['bin/rates', '', false],
  ['pg_isready', 'accepting connections', false],
  ['docker compose logs db', 'Created database shop', false],
  ['npm outdated', 'zod 3 4', false],
])('%s, saying %j, changed something: %s', async (command, output, changed) => {
  expect(await runsOf(bash(command, output))).toMatchObject([{ outcome: 'passed', changedState: changed }])
})

describe("an error's file", () => {
  const banner = '> @shop/web@1.0.0 typecheck /srv/project/apps/web\n> tsc\n'
  const filesOf = async (...script) => (await runsOf(...script)).at(0).reading.errors[0].files

  test.each([
    ['a banner', [bash('pnpm -F web typecheck', banner + MISTYPED, 1)]],
    ['an earlier banner', [bash('pnpm -F web typecheck', banner), bash('pnpm -F web exec tsc | tail', MISTYPED)]],
    ['the one such file that was read', [read('apps/web/src/feed.ts'), bash('yarn workspace web tsc', MISTYPED, 1)]],
    ['an option', [bash('make -C apps/web types', MISTYPED, 2)]],
    ['the folder of its own command', [bash('cd apps/web && npx tsc; cd ../..', MISTYPED)]],
  ])('is placed by %s', async (_name, script) => {
    expect(await filesOf(...script)).toEqual(['apps/web/src/feed.ts'])
  })

  test("is placed by a Go test's package", async () => {
    expect(await filesOf(bash('go test ./cart', RED, 1))).toEqual(['cart/cart_test.go'])
  })
})

describe("a one-shot shell's folder", () => {
  const enter = bash('cd web && ls')
  const folderAfter = async (...script) => (await runsOf(...script, bash('npm test'))).at(0).command.folder

  test('is forgotten, unless the log shows otherwise', async () => {
    const steps = await stepsOf(enter, bash('npm test'), bash('pwd', '/srv/project'), bash('npm test'))
    expect(steps.slice(1).map(({ shell }) => [shell.folder, shell.otherFolder])).toEqual([
      ['', 'web'],
      ['', undefined],
      ['', undefined],
    ])
    expect(await folderAfter(enter, bash('pnpm -F web test', '> web@1 test /srv/project/web'))).toBe('')
  })

  test.each([
    ['pwd', [enter, bash('git status'), bash('pwd', '/srv/project/web')]],
    ['a second cd that fails', [enter, bash('cd web', 'bash: cd: web: No such file or directory', 1)]],
    ['a banner', [enter, bash('npm run lint', '\n> web@1.0.0 lint /srv/project/web\n> eslint')]],
    ['a path that only exists there', [read('web/src/a.ts'), enter, bash('wc src/a.ts', '1')]],
    ['a path in an error', [enter, bash('go vet ./web/api', 'stat /srv/project/web/web/api: directory not found', 1)]],
    [
      'a reset',
      [bash('cd /tmp', 'Shell cwd was reset to /srv/project'), bash('cd /opt'), enter, bash('cd docs && false', '', 1)],
    ],
  ])('is kept after %s', async (_name, script) => {
    expect(await folderAfter(...script)).toBe('web')
  })
})

test('a persistent shell follows cd, but not one that fails', async () => {
  const line = (command, text = '') => call('bash', { command }, text)
  const [run] = await runsOf(
    line('pushd a; popd; cd web; cd ..; cd -'),
    line('cd web', 'bash: cd: web: No such file'),
    line('npm test'),
  )
  expect(run.command.folder).toBe('web')
})

test.each(['working-directory/change', 'workspace-root/change'])(
  'after %s to a worktree, files keep their names',
  async type => {
    const cwd = '/srv/project/.agents/worktrees/tax'
    const steps = await stepsOf(event(type, { cwd }), read('src/a.ts'), bash(`npx eslint ${cwd}/src/a.ts`))
    expect(steps.map(({ effects }) => effects[0])).toMatchObject([
      { path: 'src/a.ts' },
      { command: { folder: '', text: 'npx eslint src/a.ts' } },
    ])
  },
)

test('a move to a worktree elsewhere finds the root again, and a move to another repository does not', async () => {
  const [repo, other, linked] = [scratchRepo({ 'a.ts': '' }), scratchRepo({ 'a.ts': '' }), scratchDir()]
  repo.git('worktree', 'add', '--detach', linked)
  const script = [linked, other.root].flatMap(cwd => [event('workspace-root/change', { cwd }), read('a.ts')])
  const [{ steps }] = await Array.fromAsync(tasksIn(logOf(script, { cwd: repo.root })))
  expect(steps.map(({ effects }) => effects[0].path)).toEqual(['a.ts', `${other.root}/a.ts`])
})
