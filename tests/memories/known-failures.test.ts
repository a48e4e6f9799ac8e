import { describe, expect, test } from 'vitest'
import { Replay } from '../../src/app/replay.ts'
import { after } from '../support/hooks.ts'
import { bash, edit, read } from '../support/logs.ts'
import { fails, passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { callsIn, live, logOf, ofKind, replayed } from '../support/sessions.ts'

const OLD = 'tests/test_cart.py::test_total'
const work = (path = 'shop/menu.py') => edit(path, 'a', 'b')
const heard = async (...scripts) =>
  (await replayed(...scripts)).flatMap(({ kind, text }) => (kind === 'known-failure' ? [text] : []))
/** The last session has begun its work, and so has cause for doubt. */
const told = (...scripts) => {
  const [first, ...rest] = scripts.pop()
  return heard(...scripts, typeof first === 'string' ? [first, ...rest] : [work('docs/menu.txt'), first, ...rest])
}

describe('a test', () => {
  const unequal = fails({ file: 'x.py', error: 'AssertionError: assert 1 == 2' })

  test('that an earlier session left red is old, with its date, and nothing is said of the others', async () => {
    const [hint, ...more] = await told(
      [fails(), work()],
      [work(), fails({ tests: [OLD, 'tests/test_menu.py::test_new'] }), fails()],
    )
    expect(hint).toMatch(
      /1 of the 2 failures shown also showed before this work:\n- tests\/test_cart.py::test_total \(standing since 2026-/,
    )
    expect(hint).not.toContain('test_new')
    expect(more).toEqual([])
  })

  test('keeps the date on which it was first seen', async () => {
    const replay = new Replay()
    const on = day => replay.play(logOf([...(day > 9 ? [work()] : []), fails()], { startedAt: Date.UTC(2026, 0, day) }))
    await on(5)
    await on(9)
    expect((await on(20)).at(-1).text).toContain('since 2026-01-05')
  })

  test.each([
    ['has passed since', [[fails()], [passes('pytest')]], [work(), fails()]],
    ['was mended in its own task', [[fails(), work('shop/cart.py'), passes()]], [work(), fails()]],
    ['only ever showed under uncommitted work', [[work(), fails()]], [fails()]],
    ['passed earlier in this session', [[fails()]], [passes(), work(), fails()]],
    ['lies in a file that this session edited', [[fails()]], [work('tests/test_cart.py'), fails()]],
    [
      'is named after a file that an earlier task of this session edited',
      [[unequal]],
      [work('shop/cart.py'), 'Look at why the reports are slow', unequal],
    ],
    [
      'fails in code that this session edited',
      [[fails({ file: 'shop/menu.py' })]],
      [work(), fails({ file: 'shop/menu.py' })],
    ],
    ['now fails with another error', [[fails()]], [work(), fails({ error: "KeyError: 'unit_price'" })]],
    ['was left red by this same session', [], [work(), fails(), 'Look at why the reports are slow', fails()]],
  ])('that %s is not called old', async (_name, earlier, now) => {
    expect(await told(...earlier, now)).toEqual([])
  })

  test('goes unsaid where the session met it before its first edit', async () => {
    expect(await heard([fails()], [fails(), work(), fails()])).toEqual([])
  })

  test('goes unsaid after three sessions spent no step on it, until one does', async () => {
    const passedOver = [[fails()], [fails()], [fails()]]
    expect(await told(...passedOver, [fails()])).toEqual([])
    expect(await told(...passedOver, [fails(), read('tests/test_cart.py')], [fails()])).toHaveLength(1)
  })

  test('that is only a mistyped target is not kept', async () => {
    const error =
      'ERROR: forms (unittest.loader._FailedTest)\nImportError: Failed to import test module: forms\nTraceback (most recent call last):\n  File "loader.py", line 1, in load\nModuleNotFoundError: No module named \'forms\'\n\nRan 1 test in 0.000s\n\nFAILED (errors=1)'
    const [mistyped, broken] = ['forms', 'discover'].map(target => [bash(`python -m unittest ${target}`, error, 1)])
    expect(await told(mistyped, mistyped)).toEqual([])
    expect(await told(broken, broken)).toHaveLength(1)
  })

  test('stays on record through a pass of other tests, or a pass with the work stashed', async () => {
    const stashed = [work(), bash('git stash'), passes('pytest'), bash('git stash pop')]
    expect(await told([fails()], [passes('pytest tests/test_other.py')], stashed, [fails()])).toHaveLength(1)
  })

  test('that failed and passed with nothing changed is flaky, however often it passes later', async () => {
    expect(await told([fails(), bash('ls'), passes()], [passes('pytest')], [work(), fails()])).toEqual([
      expect.stringContaining('flaky since'),
    ])
  })

  test.each([
    ['an install', [bash('pip install -e .', 'Successfully installed shop-1.0'), passes()]],
    ['a setting', [passes('TZ=UTC pytest tests/test_cart.py')]],
    ['a word from the user', ['try again', passes()]],
  ])('that passed after %s is not flaky', async (_name, rest) => {
    expect(await told([fails(), ...rest], [work(), fails()])).toEqual([])
  })

  test('that is flaky is recognised in a CI log, fetched or pasted', async () => {
    const log = `test\tRun\t2026-01-05T10:00:00.1234567Z FAILED ${OLD}\ntest\tRun\t2026-01-05T10:00:01.1234567Z 1 failed, 2 passed in 0.03s`
    for (const now of [[bash('gh run view 7 --log-failed', log)], [`CI is red:\n${log}`, bash('ls')]])
      expect(await told([fails(), passes()], now)).toEqual([expect.stringContaining('flaky')])
  })

  test('in a temporary folder is the same test under each random name', async () => {
    const stray = name => fails({ command: 'pytest', tests: [`tmp/clone-${name}/test_x.py::test_x`], file: 'x.py' })
    expect(await told([stray('aB3xYz')], [stray('q6b9z3')])).toEqual([expect.stringContaining('clone-q6b9z3')])
  })
})

describe('a diagnostic', () => {
  const typeError = (file, line) => `${file}(${line},7): error TS2322: Type 'string' is not assignable to type 'Id'.`
  const tsc = (...errors) => bash('npx tsc --noEmit', errors.join('\n'), errors.length > 0 ? 2 : 0)
  const warning = '/srv/project/src/old.ts\n  3:7  warning  Unexpected any  @typescript-eslint/no-explicit-any\n\n'
  const count = n => `✖ ${n} problems (0 errors, ${n} warnings)\n`

  test('is the same on another line, but not in another file', async () => {
    const now = tsc(typeError('src/feed.ts', 40), typeError('src/feed.ts', 50), typeError('src/till.ts', 14))
    expect(await told([tsc(typeError('src/feed.ts', 14))], [now])).toEqual([
      expect.stringMatching(/1 of the 2 failures shown.*\n- src\/feed.ts: Type .*\(TS2322\)/),
    ])
  })

  test('is forgotten once its check passes, and not when another check does', async () => {
    const red = [tsc(typeError('src/feed.ts', 14))]
    expect(await told(red, [tsc()], red)).toEqual([])
    expect(await told(red, [passes()], red)).toHaveLength(1)
  })

  test('that is only a warning is not told', async () => {
    const lint = bash('npm run lint', warning + count(1))
    expect(await told([lint], [lint])).toEqual([])
  })
})

test('a refusal that a plain rerun got past is told as such, unless the error speaks of no passing state', async () => {
  const refused = error => bash('git pull', `fatal: ${error}`, 128)
  const locked = refused("Unable to create '/srv/project/.git/index.lock': File exists.")
  expect(await told([locked, bash('git pull', 'Already up to date.')], [locked])).toEqual([
    expect.stringContaining('run again'),
  ])
  expect(await told([locked], [locked])).toEqual([])
  const unknown = refused("couldn't find remote ref topic_branch")
  expect(await told([unknown, bash('git pull', 'Already up to date.')], [unknown])).toEqual([])
})

test('an error did not pass by itself where the line began with something new', async () => {
  const refused = bash('psql -p 15432 -l', 'psql: error: connection to server failed: Connection refused', 2)
  const again = start => [refused, bash(`${start} && psql -p 15432 -l`, 'shop')]
  expect(await told(again('sleep 2'), [refused])).toEqual([expect.stringContaining('run again')])
  expect(await told(again('ssh -fN -L 15432:db:5432 gate'), [refused])).toEqual([])
})

describe('in a repository', () => {
  function setUp() {
    const repo = scratchRepo({ 'a.py': 'x = 1\n' })
    const isKnown = async options =>
      ofKind(await live(repo, [work('docs/menu.txt'), fails()], options), 'known_failure').length > 0
    return { repo, isKnown }
  }

  test('a failure on another branch says nothing of this one, until that branch is squashed away', async () => {
    for (const isSquashed of [false, true]) {
      const { repo, isKnown } = setUp()
      repo.git('switch', '--create', 'other')
      repo.commit('Break it')
      await live(repo, [fails()])
      repo.git('switch', 'main')
      if (isSquashed) repo.git('branch', '-D', 'other')
      expect(await isKnown()).toBe(isSquashed)
    }
  })

  test('a failure under uncommitted work is old once that work is committed', async () => {
    const { repo, isKnown } = setUp()
    await live(repo, [callsIn(repo).change('a.py', 'x', 'xx'), fails()])
    expect(await isKnown()).toBe(false)
    repo.git('commit', '--all', '--message', 'Rename x')
    expect(await isKnown()).toBe(true)
  })

  test('learning goes on while the hint is off', async () => {
    const { repo, isKnown } = setUp()
    const config = { hints: { 'known-failure': false } }
    await live(repo, [fails()], { config })
    expect([await isKnown({ config }), await isKnown()]).toEqual([false, true])
    await live(repo, [passes('pytest')], { config })
    expect(await isKnown()).toBe(false)
  })

  test('a test that the user mended between two runs is not flaky', async () => {
    const { repo, isKnown } = setUp()
    await live(repo, [fails(), after(() => repo.write({ 'a.py': 'x = 2\n' }), passes())], {
      startedAt: Date.now() - 60_000,
    })
    expect(await isKnown({ startedAt: Date.now() })).toBe(false)
  })
})

describe('in a repository of several parts', () => {
  const red = command => bash(command, ' FAIL  src/clock.test.ts > leaps\n      Tests  1 failed | 11 passed (12)', 1)
  const green = command => bash(command, '      Tests  12 passed (12)')
  const other = bash('npm test -- --bail', ' FAIL  src/a.test.ts > adds\n      Tests  1 failed | 2 passed (3)', 1)

  test.each([
    ['another language', red('npm test'), green('pytest')],
    ['another package', red('pnpm --filter web test'), green('pnpm --filter api test')],
    ['another folder', red('cd web && npm test'), green('cd api && npm test')],
    ['another suite', red('npm run test:e2e'), green('npm run test:unit')],
    ['a run that stopped early', red('npm test'), other],
  ])('a test still stands after %s', async (_name, failure, run) => {
    expect(await told([failure], [run], [failure])).toEqual([expect.stringMatching(/leaps \(standing/)])
  })

  const goTest = file => `--- FAIL: TestNew (0.0s)\n    ${file}_test.go:9: got 1, want 2`

  test.each([
    ['src/Clock.cs', 'dotnet test', '  Failed Shop.ClockTests.Leap [3 ms]'],
    ['src/Clock.php', 'phpunit', '1) Tests\\Unit\\ClockTest::testLeap\nFailed asserting that 1 is 2.'],
    ['shop/clock.py', 'python -m unittest', 'FAIL: test_leap (tests.test_clock.Leaps.test_leap)'],
  ])('a test whose id has no file is not old after an edit of %s', async (path, command, output) => {
    const failure = bash(command, output, 1)
    expect(await told([failure], [work(), failure])).toHaveLength(1)
    expect(await told([failure], [work(path), failure])).toEqual([])
  })

  test('a test of the same name in another package is not old', async () => {
    const [clock, till] = ['clock', 'till'].map(name => bash('go test ./...', goTest(name), 1))
    expect(await told([clock], [till])).toEqual([])
  })

  test('a build that was left stopping on one error is old, until it passes', async () => {
    const stops = bash('npm run build', 'Error: the font server did not answer', 1)
    expect(await told([stops], [work(), stops])).toEqual([expect.stringContaining('font server')])
    expect(await told([stops], [bash('npm run build')], [stops])).toEqual([])
    expect(await told([stops, bash('make build')], [stops])).toEqual([])
  })
})

describe('through other spellings of a check', () => {
  const TYPE = "src/id.ts(1,14): error TS2322: Type 'string' is not assignable to type 'number'."
  const turbo = (name, output) => output.replace(/^/gm, `@shop/${name}:test: `)
  const banner = (name, task) => `> @shop/${name}@1.0.0 ${task} /srv/project/apps/${name}\n> ${task}\n`
  const LEAPS = ' FAIL  src/clock.test.ts > day > leaps\n      Tests  1 failed | 11 passed (12)'
  const ALL = bash('pnpm test', turbo('web', LEAPS), 1)
  const ONE_OLD = [expect.stringMatching(/This failure also showed before this work/)]
  const green = (command, count = 3) => bash(command, `      Tests  ${count} passed (${count})`)

  test.each([
    ['a build of its package', bash('pnpm --filter web build', banner('web', 'build') + TYPE, 2)],
    ['the compiler in its folder', bash('cd apps/web && npx tsc', TYPE, 2)],
    ['a search that left only the label', bash('pnpm typecheck | grep error', turbo('web', TYPE))],
    ["npm's workspaces", bash('npm run typecheck -ws', `${TYPE}\nnpm error workspace @shop/web@1.0.0`, 2)],
  ])('a type error that a workspace runner showed is old in %s', async (_name, now) => {
    const then = bash('pnpm typecheck', turbo('web', banner('web', 'typecheck') + TYPE), 2)
    expect(await told([then], [now])).toEqual(ONE_OLD)
    expect(await told([then], [bash('pnpm typecheck | grep error', turbo('api', TYPE))])).toEqual([])
  })

  test.each([
    ['from the root', 'npx vitest run', LEAPS.replace('src/', 'apps/web/src/')],
    ['as one project of several', 'npx vitest run', LEAPS.replace('src/', '|@shop/web| src/')],
    [
      'in the list and in full',
      'npx vitest',
      ` ❯ src/clock.test.ts (2 tests | 1 failed)\n   × day > leaps 5ms\n${LEAPS}`,
    ],
  ])('a test is the same %s', async (_name, command, output) => {
    expect(await told([ALL], [bash(command, output, 1)])).toEqual(ONE_OLD)
  })

  test.each([
    ['another package', green('pnpm --filter api test', 20)],
    ['the folder of another package', green('cd apps/api && npx vitest run', 20)],
    ['an option that runs fewer', green('npx vitest run --changed')],
    ['other tests of its file', green('npx vitest run src/clock.test.ts -t adds')],
    ['all but it', green('npx vitest run . --exclude src/clock.test.ts')],
  ])('a test still stands after a run of %s', async (_name, run) => {
    expect(await told([ALL], [run], [ALL])).toEqual(ONE_OLD)
  })

  test.each(['pnpm test', 'pnpm --filter @shop/web test', 'cd apps/web && npx vitest run src/clock.test.ts'])(
    'a test is gone once `%s` passes, also with fewer tests',
    async command => expect(await told([ALL], [green(command)], [ALL])).toEqual([]),
  )

  test('a test that passes in a narrower run is flaky only once the same line has passed', async () => {
    const alone = green('cd apps/web && npx vitest run src/clock.test.ts')
    expect(await told([ALL, alone], [ALL])).toEqual([])
    expect(await told([ALL, alone, green('pnpm test')], [ALL])).toEqual([expect.stringContaining('flaky')])
  })

  test('each of several tests is tied to its own file', async () => {
    const report = (name, file) => `  ● ${name}\n\n    expect(a).toBe(b)\n\n      at toBe (test/${file}.test.js:4:1)\n`
    const red = bash('npx jest', `${report('zones › knows CET', 'tz')}\n${report('sums › adds', 'cart')}`, 1)
    expect(await told([red], [work('src/cart.js'), red])).toEqual([expect.stringMatching(/1 of the 2 .*\n- zones/)])
  })

  test('a formatter that names no file is never old', async () => {
    const lint = bash('npm run lint | tail', '× Formatter would have printed the following content:')
    expect(await told([lint], [lint])).toEqual([])
  })

  test('a subtest and its parent count as one', async () => {
    const red = bash('go test ./...', '--- FAIL: TestZone (0.00s)\n    --- FAIL: TestZone/CET (0.00s)', 1)
    expect(await told([red], [red])).toEqual(ONE_OLD)
  })

  test.each([
    ['fewer rules', bash('golangci-lint run --enable-only unused', '0 issues.')],
    ['a filter that hid it', bash('golangci-lint run | grep -v clock', '\tf.Close()\n\t^\n1 issues:\n* errcheck: 1')],
  ])('a finding still stands after a run with %s', async (_name, run) => {
    const red = bash('golangci-lint run', 'clock/a.go:6:1: Error return value is not checked (errcheck)', 1)
    expect(await told([red], [run], [red])).toEqual(ONE_OLD)
  })

  test('a long backlog does not hide a new error', async () => {
    const tsc = count => bash('npx tsc', Array.from({ length: count }, (_, i) => `m${i}/${TYPE}`).join('\n'), 2)
    expect(await told([tsc(130)], [tsc(131)])).toEqual([expect.stringContaining('130 of the 131 failures shown')])
    expect(await told([tsc(600)], [tsc(601)])).toEqual([expect.stringContaining('200 of the first 200')])
  })
})
