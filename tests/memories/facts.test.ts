import { describe, expect, test } from 'vitest'
import { Replay } from '../../src/app/replay.ts'
import { tasksIn } from '../../src/engine/feed-log.ts'
import { Memory } from '../../src/engine/memory.ts'
import { fromFormat1 } from '../../src/evidence/older/facts.ts'
import { findRepo } from '../../src/git/git.ts'
import { facts as factsKind } from '../../src/memories/facts/index.ts'
import { allFacts } from '../../src/memories/facts/known.ts'
import { FACT } from '../../src/memories/facts/record.ts'
import { Tree } from '../../src/memories/tree.ts'
import { addRecord } from '../../src/store/records.ts'
import { Reviewer } from '../../src/store/shared/reviewer.ts'
import { allHints } from '../../src/store/telemetry.ts'
import { bash, call, edit, event, turnEnd, writeLog } from '../support/logs.ts'
import { fails, lacksModule, notFound, passes } from '../support/outputs.ts'
import { repoAt, scratchDir, scratchRepo } from '../support/repo.ts'
import { lessonOf, live, logOf, nextSession, ofKind, replayed } from '../support/sessions.ts'

const HELLO = ['Say hello to the team']
const linesOf = text => text?.split('\n').filter(line => line.startsWith('- ')) ?? []
const factsAfter = async (...scripts) =>
  linesOf((await replayed(...scripts, HELLO)).find(hint => hint.kind === 'facts')?.text)
const toldIn = async repo => ofKind(await live(repo, HELLO), 'env_facts').join('')
const times = (count, script) => Array(count).fill(script)

describe('a fact is word for word', () => {
  test.each([
    ['go test -tags e2e -timeout 90s ./...', '- test: `go test -tags e2e -timeout 90s ./...`'],
    ['npm test -- --coverage src/a.test.ts src/b.test.ts', '- test: `npm test -- --coverage <path>`'],
    ['go test ./cart -count=1', '- test: `go test <path> -count=1`'],
    ['bun run build --filter=@shop/core', '- build: `bun run build --filter=@shop/core`'],
    ["bash -lc 'pytest tests/a.py'", "- test: `bash -lc 'pytest <path>'`"],
    ['dotnet build Shop.sln', '- build: `dotnet build Shop.sln`'],
    ['export REGION=local && pytest', '- test: `export REGION=local && pytest`'],
  ])('%s', async (command, line) => {
    expect(await factsAfter([passes(command)])).toEqual([line])
  })

  test('in the plainest way that passed', async () => {
    expect(await factsAfter([passes('pytest -q'), passes('pytest -k tax')], [passes('pytest tests/a.py')])).toEqual([
      '- test: `pytest -q`',
    ])
  })

  test('with what a persistent shell had activated', async () => {
    const script = [
      call('bash', { command: 'source .venv/bin/activate' }),
      call('bash', { command: 'pytest' }, '3 passed in 0.1s'),
    ]
    expect(await factsAfter(script)).toEqual(['- test: `source .venv/bin/activate && pytest`'])
  })
})

test.each([
  ['it only ever failed', [notFound('pytest'), fails({ command: 'uv run pytest' })]],
  ['it ran in another project', [passes('cd /tmp/other && pytest')]],
  ['it needs a variable of that shell', [passes('pytest --basetemp $OUT')]],
])('no fact where %s', async (_name, script) => {
  expect(await factsAfter(script)).toEqual([])
})

test.each([
  ['a refused option', [bash('npm run lint --quick', 'error: unknown option --quick', 2)]],
  [
    'a try that may have been in another folder',
    [bash('cd web && ls'), bash('npm run lint', 'npm error Missing script: "lint"', 1)],
  ],
])('%s is no word against a command', async (_name, script) => {
  expect(await factsAfter([bash('npm run lint')], script)).toEqual(['- lint: `npm run lint`'])
})

test('the most used come first, and recent use outweighs old', async () => {
  const [lint, both] = [[bash('make lint')], [bash('make lint'), passes('make test')]]
  expect(await factsAfter(lint, lint, both)).toEqual(['- lint: `make lint`', '- test: `make test`'])

  const replay = new Replay()
  for (const script of times(4, [passes('npm test'), bash('npm run build')])) await replay.play(logOf(script))
  const yearOn = () => ({ startedAt: nextSession().startedAt + 365 * 86_400_000 })
  await replay.play(logOf([passes('just test')], yearOn()))
  expect(linesOf((await replay.play(logOf(HELLO, yearOn())))[0].text)).toEqual(['- test: `just test`'])
})

test('a second command for a purpose must be in real use, for another language, and not for chosen tests', async () => {
  const usual = times(12, [passes('npm test')])
  const after = (count, command) => factsAfter(...usual, ...times(count, [passes(command)]))
  expect(await after(4, 'pytest')).toEqual(['- test: `npm test`; `pytest`'])
  for (const [count, command] of [
    [2, 'pytest'],
    [4, 'pytest -k tax'],
    [4, 'npx jest'],
  ])
    expect(await after(count, command)).toEqual(['- test: `npm test`'])
})

test.each([
  ['one test’s name', passes('go test -run TestCart ./...'), []],
  ['a fixer for one rule', bash('ruff check --fix --select I001'), []],
  ['a folder in a worktree', passes('cd .agents/worktrees/tax && pytest'), []],
  ['a build step', bash('cmake --build build'), ['- build: `cmake --build build`']],
])('%s is not given as the way to check', async (_name, step, lines) => {
  expect(await factsAfter([step], [step])).toEqual(lines)
})

test("a package's fact goes with its script, and is not said by the same command for the root", async () => {
  const repo = scratchRepo({
    'AGENTS.md': 'Run `mypy`.',
    'svc/a.py': '',
    'api/package.json': '{ "scripts": { "build": "" } }',
  })
  await live(repo, [bash('cd svc && mypy'), bash('pnpm -F api build', `> api@1.0.0 build ${repo.root}/api`)])
  expect(linesOf(await toldIn(repo))).toEqual(['- build: `pnpm -F api build`', '- types: `mypy` in svc'])
  repo.write({ 'api/package.json': '{}' })
  expect(await toldIn(repo)).not.toContain('pnpm')
})

test('what the instructions say is left out', async () => {
  const repo = scratchRepo({
    'AGENTS.md': '\uFEFFRun `ruff check`.\r\n\r\n    uv run pytest\r\n',
    'CLAUDE.md': 'Use `mypy --strict` and `cargo build`.',
  })
  await live(repo, [bash('ruff check'), bash('mypy'), bash('cargo build'), notFound('pytest'), passes('uv run pytest')])
  expect(linesOf(await toldIn(repo)).sort()).toEqual(['- types: `mypy`'])
})

test('a fact goes with its package manager', async () => {
  const repo = scratchRepo({ 'package.json': '{ "scripts": { "test": "" } }', 'package-lock.json': '{}' })
  await live(repo, [passes('npm test')])
  expect(await toldIn(repo)).toContain('`npm test`')
  repo.commit('Move to pnpm', { 'package-lock.json': null, 'pnpm-lock.yaml': '' })
  expect(await toldIn(repo)).toBe('')
})

test.each([
  ['mise run lint', { 'mise.toml': '[tasks.lint]\r\nrun = "x"' }, true],
  ['mise run test:ci', { '.mise.toml': '[tasks."test:ci"]' }, true],
  ['mise run lint:go', { 'mise-tasks/lint/go': '' }, true],
  ['mise run lint', { 'mise.toml': '[tasks.test]\nrun = "lint"' }, false],
  ['cd web && just test', { web: '', Justfile: 'test *args:' }, true],
  ['just test', { justfile: 'lint:' }, false],
  ['task test', { 'Taskfile.yaml': 'tasks:\n  test:\n    cmds: []' }, true],
  ['task test', { 'Taskfile.yml': 'tasks:\n  lint:' }, false],
  ['make -C api test', { Makefile: 'test:' }, false],
  ['npm install', { 'package.json': '{ "packageManager": "pnpm@10.0.0" }', 'package-lock.json': '' }, false],
  ['cd web && npm ci', { web: '', 'web/package-lock.json': '', 'yarn.lock': '' }, true],
  ['npm i -g pnpm && bun test', { 'pnpm-lock.yaml': '' }, true],
  ['poetry run pytest', { 'uv.lock': '' }, false],
])('%s with %j can run: %s', async (line, files, canRun) => {
  expect(await new Tree(async path => ({ '': '', ...files })[path]).canRun(line, '')).toBe(canRun)
})

test.each([
  ['npm run lint', 'lint', false, 'npm run lint'],
  ['go test -race', 'test', true, 'go test -race <target>'],
  ['./run.sh', 'test', false, './run.sh'],
  ['go test -tags=integration -timeout', 'test', true, undefined],
  ['go test -tags ./...', 'test', true, undefined],
  ['mise', 'test', true, undefined],
  ['npm test --coverage', 'test', false, undefined],
  ['cargo test --test-threads=1', 'test', false, undefined],
  ['npm run db:apply', 'fix', false, undefined],
])('the first release stored %s', (command, purpose, targeted, ran) => {
  const stored = { id: 'a', command, purpose, targeted, folder: '' }
  expect(fromFormat1(stored)).toEqual({ ...stored, ran })
})

test('a fact that was stored in part is kept, and not given', async () => {
  const replay = new Replay()
  const { db } = replay.sources
  const [fact] = (await lessonOf(passes('pytest'))).facts
  await db.write(() => addRecord(db, { type: FACT, record: { ...fact, ran: undefined } }))
  expect(allFacts(db)).toMatchObject([{ id: fact.id }])
  expect(await replay.play(logOf(HELLO))).toEqual([])
})

test('an unsafe fact, as a teammate may send, is not written where agents read', async () => {
  const { db } = new Replay().sources
  const repo = scratchRepo({ Makefile: 'test:\n\trm -rf data && pytest\n' })
  const [fact] = (await lessonOf(passes('pytest tests/a.py'))).facts
  const unsafe = { ...fact, id: 'f'.repeat(16), ran: 'rm -rf data && pytest' }
  await db.write(() => [fact, unsafe].map(record => addRecord(db, { type: FACT, record })))
  await factsKind.writeViews(db, repo.root, { has: () => true }, new Reviewer(db, await findRepo(repo.root)))
  expect(JSON.parse(repo.read('env_facts.json')).facts).toMatchObject([{ ran: 'pytest <path>' }])
})

describe('a task that no user typed', () => {
  const message = (id, text, source) =>
    event('user/message', { id, role: 'user', content: [{ type: 'text', text }], source })
  const toldAt = async (options, ...script) => {
    const replay = new Replay()
    await replay.play(logOf([passes('pytest')]))
    return (await replay.play(writeLog(scratchDir(), nextSession(options), [...script, turnEnd()]))).map(
      hint => hint.kind,
    )
  }
  const round = n =>
    message(`m${n}`, `<goal_round>\nObjective: "Round the \\"tax\\""\nRound: ${n}/9\n</goal_round>`, {
      kind: 'goal',
      round: n,
    })

  test('gets the facts', async () => {
    const fromParent = message('m', 'Round the tax', { kind: 'agent-message' })
    expect(await toldAt({}, message('m', 'Round the tax', { kind: 'im' }))).toEqual(['facts'])
    expect(await toldAt({}, round(1))).toEqual(['facts'])
    expect(await toldAt({ header: { origin: 'subagent' } }, fromParent)).toEqual(['facts'])
    expect(await toldAt({}, fromParent)).toEqual([])
  })

  test("is a goal's objective, once", async () => {
    const log = writeLog(scratchDir(), nextSession(), [round(1), passes(), turnEnd(), round(2), passes(), turnEnd()])
    expect(await Array.fromAsync(tasksIn(log))).toMatchObject([{ prompt: 'Round the "tax"', steps: [{}, {}] }])
  })
})

describe('a new worktree', () => {
  const installs = bash('npm install', 'added 3 packages')
  const setsUp = [
    lacksModule(),
    installs,
    bash('docker compose up -d'),
    bash('npm run generate'),
    bash('npm run build'),
  ]
  const project = () =>
    scratchRepo({
      'package.json': '{ "scripts": { "build": "", "generate": "" } }',
      '.gitignore': 'node_modules\ngen\n',
    })
  const worktreeOf = repo => {
    const linked = repoAt(scratchDir())
    repo.git('worktree', 'add', '--detach', linked.root)
    return linked
  }

  test('is told what such a tree needed, until it has it', async () => {
    const repo = project()
    await live(worktreeOf(repo), setsUp)
    const fresh = worktreeOf(repo)
    expect(await toldIn(fresh)).toContain(
      'such a tree needed `npm install`, then `docker compose up -d`, then `npm run generate`.',
    )
    fresh.write({ 'node_modules/a.js': '' })
    expect(await toldIn(fresh)).not.toContain('npm install')
  })

  test('lacks a generator while it has no ignored file', async () => {
    const repo = project()
    await live(worktreeOf(repo), [bash('npm run generate'), bash('npm run build')])
    const fresh = worktreeOf(repo)
    expect(await toldIn(fresh)).toContain('needed `npm run generate`.')
    fresh.write({ 'gen/a.js': '' })
    expect(await toldIn(fresh)).not.toContain('needed')
  })

  test('is told once the host has moved the session there', async () => {
    const moved = event('working-directory/change', { cwd: '/srv/project/.agents/worktrees/tax' })
    const hints = await replayed(setsUp, [moved, bash('git status; make docs'), bash('make docs')])
    expect(hints.filter(hint => hint.text.includes('such a tree needed'))).toMatchObject([{ kind: 'facts', n: 1 }])
  })

  test.each([
    ['nothing showed to be needed', [installs, bash('npm run build')]],
    [
      'an edit called for',
      [edit('schema.json', 'a', 'b'), lacksModule(), bash('npm run generate'), bash('npm run build')],
    ],
    ['added a dependency', [lacksModule(), bash('npm install left-pad'), bash('npm run build')]],
  ])('is not told of set-up that %s', async (_name, script) => {
    expect((await lessonOf(...script)).setups).toEqual([])
  })
})

test('a fact is followed, passed over, or not called for', async () => {
  const repo = scratchRepo({ 'a.py': '' })
  await live(repo, [passes('pytest'), bash('ruff check'), bash('mypy')])
  await live(repo, [passes('pytest -q tests/a.py'), bash('flake8')])
  const memory = await Memory.open(repo, { patienceMs: 1000, note: () => {} })
  const { outcomes } = allHints(memory.db).find(hint => hint.kind === 'facts')
  memory.close()
  expect(outcomes.map(({ outcome }) => outcome).sort()).toEqual(['adopted', 'ignored', 'unknown'])
})

test('a command whose filter chose no package did not pass', async () => {
  expect(await factsAfter([bash('pnpm --filter web build', 'No projects matched the filters in "/srv"')])).toEqual([])
})

test('instructions in Chinese say a command too', async () => {
  const repo = scratchRepo({ 'AGENTS.md': '运行 pytest 进行测试' })
  await live(repo, [passes('pytest')])
  expect(await toldIn(repo)).toBe('')
})
