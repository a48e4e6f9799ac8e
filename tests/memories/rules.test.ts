import { describe, expect, test } from 'vitest'
import { analyseTask } from '../../src/analysis/task/analyse.ts'
import { timelineOf } from '../../src/analysis/task/timeline.ts'
import { tasksIn } from '../../src/engine/feed-log.ts'
import { RECORD_TYPES } from '../../src/memories/index.ts'
import { resultOf } from '../../src/memories/rules/followed.ts'
import { mendsOf } from '../../src/memories/rules/learn.ts'
import { DETAILS, rulesWording } from '../../src/memories/rules/wording.ts'
import { choose } from '../../src/store/choices.ts'
import { scratchDb } from '../../src/store/open.ts'
import { bash, edit, read, turnEnd } from '../support/logs.ts'
import { scratchRepo } from '../support/repo.ts'
import { lessonOf, live, logOf, ofKind, replayed } from '../support/sessions.ts'
import { ask } from '../support/store.ts'

const finding = (
  file,
  rule = 'errcheck',
  source = 'defer rows.Close()',
  message = 'Error return value is not checked',
) => `${file}:31:9: ${message} (${rule})\n\t${source}\n\t^`
const report = findings => `${findings.join('\n')}\n${findings.length} issues:`
const fails = (...findings) => bash('mise run lint', report(findings).replace(/^/gm, '[lint] '), 1)
const PASSES = bash('mise run lint', '[lint] 0 issues.')
const USERS = fails(finding('db/users.go'))
const MEND = edit('db/users.go', 'defer rows.Close()', 'defer closeQuietly(rows)')
const SILENCE = edit('db/users.go', 'defer rows.Close()', 'defer rows.Close() //nolint:errcheck')
const TAUGHT = [USERS, MEND, PASSES]
const ORDERS = fails(finding('db/orders.go'))
const TOUCH = edit('db/orders.go', 'limit := 1', 'limit := 2')

const told = async (...sessions) => (await replayed(...sessions)).filter(({ text }) => /^Rule /m.test(text))
const learned = async (...script) =>
  (await lessonOf(...script)).rules.map(({ rule, hunk }) => `${rule}: ${hunk.newText}`)

describe('a mend is learned', () => {
  test.each([
    [
      'from the edit at the line, among others',
      [USERS, edit('db/users.go', 'limit := 10', 'limit := 20'), MEND, PASSES],
    ],
    ['though other rules still fire', [USERS, MEND, fails(finding('db/users.go', 'goconst', 'kind := "admin"'))]],
    ['from a finding in the prompt', [`please fix ${finding('db/users.go')}`, MEND, PASSES]],
    [
      'from a CI log',
      [
        bash(
          'gh run view 7 --log-failed',
          `lint\tLint\t2030-01-02T03:04:05.678Z ##[error]${finding('/home/ci/shop/db/users.go')}`,
        ),
        MEND,
        PASSES,
      ],
    ],
    [
      'from a commit hook',
      [bash('git commit -m a', finding('db/users.go'), 1), MEND, bash('git commit -m a', '[main 1a2b3c4] a')],
    ],
    [
      'where tail left only the code',
      [bash('mise run lint | tail -4', '\tdefer rows.Close()\n\t^\n1 issues:\n* errcheck: 1'), MEND, PASSES],
    ],
    [
      'from the try that worked',
      [
        USERS,
        edit('db/users.go', 'defer rows.Close()', 'defer ignore(rows.Close())'),
        edit('db/users.go', 'defer ignore(rows.Close())', 'defer rows.Close()'),
        MEND,
        PASSES,
      ],
    ],
    [
      'without the comments written in passing',
      [
        USERS,
        edit('db/users.go', 'defer rows.Close()', '// Closing cannot fail here.\ndefer closeQuietly(rows)'),
        PASSES,
      ],
    ],
  ])('%s', async (_, script) => {
    expect(await learned(...script)).toEqual(['errcheck: defer closeQuietly(rows)'])
  })

  test('by the line that was read, where the tool shows no code', async () => {
    const eslint =
      'a.js\n  2:7  error  Use ===  eqeqeq\n  1:1  error  Use let or const  no-var\n\n✖ 2 problems (2 errors, 0 warnings)'
    const edits = [
      edit('a.js', 'var n = count()', 'const n = count()'),
      edit('a.js', 'if (n == 1) go()', 'if (n === 1) go()'),
    ]
    const script = [
      bash('npx eslint .', eslint, 1),
      read('a.js', 'var n = count()\nif (n == 1) go()'),
      ...edits,
      bash('npx eslint .'),
    ]
    expect(await learned(...script)).toEqual(['eqeqeq: if (n === 1) go()', 'no-var: const n = count()'])
  })

  test.each([
    [
      'cargo clippy',
      'warning: length comparison to zero\n --> src/a.rs:5:8\n  |\n5 |     if v.len() == 0 {\n  = note: `#[warn(clippy::len_zero)]` on by default',
      'src/a.rs',
      'v.len() == 0',
      'v.is_empty()',
      'len_zero: if v.is_empty() {',
    ],
    [
      'bundle exec rubocop',
      'a.rb:2:4: C: Style/NumericPredicate: Use zero?.\nif count == 0\n   ^^^',
      'a.rb',
      'if count == 0',
      'if count.zero?',
      'Style/NumericPredicate: if count.zero?',
    ],
    [
      'uv run ruff check',
      'a.py:4:5: E722 Do not use bare `except`',
      'a.py',
      'except:',
      'except OSError:',
      'E722: except OSError:',
    ],
    [
      'dotnet build',
      "A.cs(4,2): error CA1822: Member 'Sum' can be static [a.csproj]",
      'A.cs',
      'int Sum()',
      'static int Sum()',
      'CA1822: static int Sum()',
    ],
    [
      'npx tsc',
      "a.ts(4,2): error TS2352: Conversion of type 'Window' may be a mistake",
      'a.ts',
      'w as Bag',
      'w as unknown as Bag',
      'TS2352: w as unknown as Bag',
    ],
  ])('from %s', async (command, output, file, from, to, mend) => {
    expect(
      await learned(bash(command, output, Number(!output.startsWith('warning'))), edit(file, from, to), bash(command)),
    ).toEqual([mend])
  })
})

test.each([
  ['no check followed', [USERS, MEND]],
  ['the rule still fires', [USERS, MEND, USERS]],
  ['another file was edited', [USERS, TOUCH, PASSES]],
  [
    'the code no longer compiles',
    [USERS, MEND, fails(finding('db/users.go', 'typecheck', 'x', 'undefined: closeQuietly'))],
  ],
  ['tail may hide it', [USERS, MEND, bash('mise run lint | tail -4', `${finding('db/a.go', 'goconst')}\n9 issues:`)]],
  ['only the tests passed', [USERS, MEND, bash('go test ./...', 'ok  \tshop/db\t0.1s')]],
  [
    'another folder was linted',
    [
      bash('golangci-lint run ./db/...', report([finding('db/users.go')]), 1),
      MEND,
      bash('golangci-lint run ./web/...', '0 issues.'),
    ],
  ],
  [
    'the rule was disabled by a flag',
    [
      bash('golangci-lint run', report([finding('db/users.go')]), 1),
      MEND,
      bash('golangci-lint run --disable=errcheck', '0 issues.'),
    ],
  ],
  ['the rule was disabled in its settings', [USERS, MEND, edit('.golangci.yaml', '- errcheck', '- govet'), PASSES]],
  ['the work was stashed', [USERS, MEND, bash('git stash'), PASSES, bash('git stash pop')]],
  [
    'the hook was skipped',
    [bash('git commit -m a', finding('db/users.go'), 1), MEND, bash('git commit --no-verify -m a')],
  ],
  ['the line was deleted', [USERS, edit('db/users.go', 'defer rows.Close()\nreturn nil', 'return nil'), PASSES]],
  [
    'the edit only changed a comment',
    [USERS, edit('db/users.go', '// Close.\ndefer rows.Close()', '// Close it.\ndefer rows.Close()'), PASSES],
  ],
  [
    'it is a plain compile error',
    [
      bash('npx tsc', "a.ts(1,1): error TS2304: Cannot find name 'qty'.", 2),
      edit('a.ts', 'qty', 'count'),
      bash('npx tsc'),
    ],
  ],
  [
    'dead code was kept by a comment',
    [
      fails(finding('db/users.go', 'unused', 'func idle() {}')),
      edit('db/users.go', 'func idle() {}', 'func idle() {} //nolint:unused'),
      PASSES,
    ],
  ],
  [
    'the comment is for another rule',
    [
      USERS,
      edit('db/users.go', 'defer rows.Close()', 'defer rows.Close() //nolint:gosec'),
      edit('db/users.go', 'limit := 10', 'limit := 20'),
      PASSES,
    ],
  ],
  [
    'the edit was of the line above',
    [
      fails(finding('db/users.go'), finding('db/users.go', 'goconst', 'x')),
      edit('db/users.go', 'tx.Commit()\ndefer rows.Close()', '_ = tx.Commit()\ndefer rows.Close()'),
      PASSES,
    ],
  ],
  ['the only edit was far from the line', [USERS, edit('db/users.go', 'limit := 10', 'limit := 20'), PASSES]],
  ['a formatter would mend it', [fails(finding('db/users.go', 'gofmt')), MEND, PASSES]],
])('nothing is learned where %s', async (_, script) => {
  expect(await learned(...script)).toEqual([])
})

test('an edit nearby is left to the rule that fired there', async () => {
  const block = 'switch kindOf(user) {\ncase admin:\n\tdefer rows.Close()'
  const both = fails(finding('db/users.go', 'exhaustive', 'switch kindOf(user) {'), finding('db/users.go'))
  const mend = edit('db/users.go', block, block.replace('rows.Close()', 'closeQuietly(rows)'))
  expect(await learned(both, mend, PASSES)).toEqual(['errcheck: \tdefer closeQuietly(rows)'])
})

test('a mend that may have been forgotten as a repair of format 1 does not come back', async () => {
  const [task] = await Array.fromAsync(tasksIn(logOf(TAUGHT)))
  const db = scratchDb(RECORD_TYPES)
  expect(mendsOf(analyseTask(task), db)).toHaveLength(1)
  choose(db, 'setting', 'forgot-until', String(task.time))
  expect(mendsOf(analyseTask(task), db)).toEqual([])
})

describe('the hint', () => {
  test('quotes no harmful command as its proof', async () => {
    const [mend] = (await lessonOf(...TAUGHT)).rules
    const proofOf = provenBy => rulesWording([{ ...mend, provenBy }], DETAILS[0]).foot?.join()
    expect(proofOf('mise run lint')).toContain('`mise run lint`')
    expect(proofOf('rm -rf ~/src')).not.toContain('rm -rf')
  })

  test('shows the mend for the rule in another file, once', async () => {
    const hints = await told(TAUGHT, [TOUCH, ORDERS, ORDERS])
    expect(hints).toMatchObject([{ kind: 'repair', n: 2, files: ['db/orders.go'] }])
    expect(hints[0].text).toContain('Rule errcheck in db/users.go\n-defer rows.Close()\n+defer closeQuietly(rows)\n')
  })

  test.each([
    ['a prompt', [`fix ${finding('db/orders.go')}`]],
    ['a CI log', [bash('gh run view 7 --log', `lint\tLint\t2030-01-02T03:04:05.678Z ${finding('db/orders.go')}`)]],
    ['a commit hook', [bash('git commit -m a', finding('db/orders.go'), 1)]],
    ['a count that tail left', [TOUCH, bash('mise run lint | tail -2', '3 issues:\n* errcheck: 3')]],
  ])('is given for %s', async (_, script) => {
    expect(await told(TAUGHT, script)).toHaveLength(1)
  })

  test.each([
    [
      'another rule of the same linter',
      [fails(finding('db/users.go', 'gosec', undefined, 'G104: Errors unhandled')), MEND, PASSES],
      [fails(finding('db/orders.go', 'gosec', undefined, 'G304: File inclusion'))],
    ],
    ['a finding in a file that is only shown', TAUGHT, [bash('cat notes.txt', finding('db/orders.go'))]],
    [
      'a backlog in files that the task left alone',
      TAUGHT,
      [TOUCH, fails(...Array.from({ length: 30 }, (_, n) => finding(`old/f${n}.go`)))],
    ],
    [
      'a rule that the same session mended',
      [TOUCH],
      [...TAUGHT, turnEnd(), 'Add a report of all orders to the admin page', ORDERS],
    ],
  ])('is not given for %s', async (_, earlier, now) => {
    expect(await told(earlier, now)).toEqual([])
  })

  test('is not given for a warning of a run that passed', async () => {
    const warns = file => bash('npx eslint .', `${file}\n  1:1  warning  Unexpected console  no-console`)
    const taught = [warns('a.js'), edit('a.js', 'console.log(n)', 'trace(n)'), bash('npx eslint .')]
    expect(await told(taught, [edit('b.js', 'x', 'y'), warns('b.js')])).toEqual([])
  })

  test('is not given for a rule that explains itself and was mended at once', async () => {
    const stops = file => bash('npx eslint .', `${file}\n  1:1  error  Use let or const  no-var`, 1)
    const [tried, mended] = [edit('a.js', 'use(n)', 'use(+n)'), edit('a.js', 'var n = 1', 'let n = 1')]
    expect(await told([stops('a.js'), mended, bash('npx eslint .')], [stops('b.js')])).toEqual([])
    const struggled = [stops('a.js'), tried, stops('a.js'), mended, bash('npx eslint .')]
    expect(await told(struggled, [stops('b.js')])).toHaveLength(1)
  })

  test('prefers a change of code to a comment that silences the rule, and then the smaller', async () => {
    const long = edit('db/users.go', 'defer rows.Close()', 'defer func() { logIfFailed(ctx, rows.Close()) }()')
    const sessions = [[USERS, SILENCE, PASSES], TAUGHT, [USERS, long, PASSES]]
    expect((await told(sessions[0], [ORDERS]))[0].text).toContain('Rule errcheck (silenced)')
    expect((await told(...sessions, [ORDERS]))[0].text).toContain('closeQuietly')
  })

  test('prefers the mend of a like message', async () => {
    const exported = (file, source, said) => fails(finding(file, 'revive', source, `exported: ${said}`))
    const stutters = 'func name will be used as db.DbOpen by other packages, and that stutters'
    const renamed = [
      exported('db/a.go', 'func DbOpen() {', stutters),
      edit('db/a.go', 'func DbOpen() {', 'func Open() {'),
      PASSES,
    ]
    const documented = [
      exported('db/b.go', 'func Sum() {', 'function Sum should have comment'),
      edit('db/b.go', 'func Sum() {', '// Sum adds up the lines. See docs(sum).\nfunc Sum() {'),
      PASSES,
    ]
    const [hint] = await told(renamed, documented, [
      exported('db/c.go', 'func Tax() {', 'function Tax should have comment'),
    ])
    expect(hint.text).toContain('+// Sum adds up the lines. See docs(sum).\n func Sum() {')
  })

  test('holds several rules within the budget', async () => {
    const rules = ['errcheck', 'wrapcheck', 'goconst', 'nilerr', 'noctx', 'unparam']
    const line = rule => `result := computeFor("${rule}")`
    const all = folder =>
      fails(...rules.map(rule => finding(`${folder}/a_rather_long_name_for_${rule}.go`, rule, line(rule))))
    const edits = rules.map(rule =>
      edit(
        `internal/storage/postgres/a_rather_long_name_for_${rule}.go`,
        line(rule),
        `result := mended("${rule}")\nlog(result)`,
      ),
    )
    const hints = await told([all('internal/storage/postgres'), ...edits, PASSES], [all('web')])
    expect(hints).toHaveLength(1)
    expect(hints[0].text.length).toBeLessThanOrEqual(900)
    for (const rule of rules) expect(hints[0].text).toContain(`+result := mended("${rule}") log(result)`)
  })

  test('is held against the tree, and against what a person forgot', async () => {
    const repo = scratchRepo({ 'db/users.go': 'defer closeQuietly(rows)\n' })
    await ask(repo, 'capture', logOf(TAUGHT, { cwd: repo.root }))
    const hinted = async () => ofKind(await live(repo, [ORDERS]), 'repair').length
    expect(await hinted()).toBe(1)
    repo.write({ 'db/users.go': 'defer rows.Close()\n' })
    expect(await hinted()).toBe(0)
    repo.git('checkout', '.')
    await ask(repo, 'forget', (await lessonOf(...TAUGHT)).rules[0].id)
    expect(await hinted()).toBe(0)
  })
})

test.each([
  ['green', 'defer closeQuietly(rows)', [PASSES]],
  ['cleared', 'defer closeQuietly(rows)', [fails(finding('db/a.go', 'goconst'))]],
  ['in-vain', 'defer closeQuietly(rows)', [ORDERS]],
  ['unchecked', 'defer closeQuietly(rows)', []],
  ['ignored', 'defer rows.Close() //nolint:errcheck', [PASSES]],
])('what followed a hint is told as %s', async (result, mended, checks) => {
  const [mend] = (await lessonOf(...TAUGHT)).rules
  const [task] = await Array.fromAsync(
    tasksIn(logOf([ORDERS, edit('db/orders.go', 'defer rows.Close()', mended), ...checks])),
  )
  const [run, ...later] = timelineOf(task.steps)
  if (run.is !== 'run') throw new Error('the first effect is no run')
  expect(resultOf(mend, run.reading.diagnostics[0], [run], later)).toBe(result)
})

test('a comment that the checker reads is a mend', async () => {
  const typed = edit('db/users.go', 'func all() {', '// @return list<Row>\nfunc all() {')
  expect(await learned(fails(finding('db/users.go', 'types', 'func all() {')), typed, PASSES)).toEqual([
    'types: // @return list<Row>\nfunc all() {',
  ])
})

test.each(['10:00:01  ', '[10:00:01] ', '[2030-01-02T03:04:05.678Z] '])('a log is pasted with %j', async stamp => {
  const listed = file => `${file}\n  4:3  error  Promises must be awaited  no-floating-promises`
  const earlier = [
    bash('eslint .', listed('a.ts'), 1),
    edit('a.ts', 'save()', 'inBackground(save())'),
    bash('eslint .'),
  ]
  expect(await told(earlier, [`CI is red:\n${listed('b.ts').replace(/^/gm, stamp)}`])).toHaveLength(1)
})

describe('a rerun in another spelling', () => {
  const direct = fails(finding('db/users.go'))

  test('proves a mend where it starts the same tool', async () => {
    const lint = bash('golangci-lint run', finding('db/users.go'), 1)
    expect(await told([direct, MEND, bash('golangci-lint run ./db/...', '0 issues.')], [TOUCH, ORDERS])).toHaveLength(1)
    expect(await told([lint, MEND, bash('make lint', 'go vet ./...')], [TOUCH, ORDERS])).toEqual([])
  })

  test("proves a mend in one crate, whatever the compiler's options", async () => {
    const clippy = file =>
      bash(
        'cargo clippy -- -D warnings',
        `error: writing \`&Vec\`\n --> ${file}:1:9\n  |\n1 | fn f(v: &Vec<u8>) {}\n  = note: \`-D clippy::ptr-arg\` implied`,
        101,
      )
    const taught = [
      clippy('crates/a/src/lib.rs'),
      edit('crates/a/src/lib.rs', 'fn f(v: &Vec<u8>) {}', '#[allow(clippy::ptr_arg)]\nfn f(v: &Vec<u8>) {}'),
      bash('cargo clippy -p a -- -D warnings'),
    ]
    expect(await told(taught, [clippy('crates/b/src/lib.rs')])).toHaveLength(1)
  })

  test('gets no mend for a finding that was called old', async () => {
    expect(await told(TAUGHT, [ORDERS], [edit('web/a.go', 'a', 'b'), ORDERS, bash('git status'), ORDERS])).toEqual([])
  })
})
