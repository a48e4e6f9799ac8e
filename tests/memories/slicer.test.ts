/** One case for each rule of the slicer. Each fails when its rule is taken out. */

import { expect, test } from 'vitest'
import { analyseTask } from '../../src/analysis/task/analyse.ts'
import { tasksIn } from '../../src/engine/feed-log.ts'
import { slice } from '../../src/memories/summaries/slice.ts'
import { isVerified } from '../../src/memories/summaries/verified.ts'
import { bash, edit, read, write } from '../support/logs.ts'
import { fails, lacksModule, mend, notFound, passes } from '../support/outputs.ts'
import { logOf } from '../support/sessions.ts'

/** `net` gives what the disk showed of shop/cart.py at the task's start and end. */
async function analysed(script, net = undefined) {
  const [task] = await Array.fromAsync(tasksIn(logOf(script)))
  if (net)
    task.net.set('shop/cart.py', { op: 'update', hunks: net.length > 0 ? [{ oldText: net[0], newText: net[1] }] : [] })
  return analyseTask(task)
}
const rolesOf = analysis =>
  slice(analysis)
    .map(({ n, role }) => `${n} ${role}`)
    .join(', ')

const other = edit('shop/tax.py', 'RATE = 19', 'RATE = 20')
const docs = edit('README.md', 'rows', 'lines')
const newTest = edit('tests/test_cart.py', 'pass', 'assert total(cart) == 2')
const script = write('repro.py', 'print(total(cart))')
const repro = (output, exit = 0) => bash('python repro.py', output, exit)
const crash = error => `Traceback (most recent call last):\n  File "repro.py", line 1, in <module>\n${error}\n`
const inline = output => bash('node -e "console.log(total(cart))"', output)
const hooked = bash('git commit -am Fix', 'ruff.....................Passed\n3 passed in 0.02s\n[main 1a2b3c4] Fix')
const whole = read('shop/cart.py', `${'# filler\n'.repeat(20)}    return sum(cart.rows)`)
const ciLog = bash(
  'gh run view 7 --log-failed | tail -20',
  ["src/cart.ts(2,9): error TS2304: Cannot find name 'rows'.", '##[error]Process completed with exit code 2.']
    .map(line => `build\tRun tsc\t2026-01-05T10:00:00.1234567Z ${line}\n`)
    .join(''),
)
const lint = (output, exit) => bash('npm run lint', output, exit)
const vague = lint('npm error Lifecycle script `lint` failed with error:\nnpm error code 1\n', 1)
const named = lint("src/cart.ts(2,9): error TS2304: Cannot find name 'rows'.\n", 1)

test.each([
  // Reads
  [
    'the read that shows the changed code',
    '1 read, 3 edit',
    read('shop/cart.py', 'return sum(cart.rows)'),
    read('shop/cart.py', 'import os'),
    mend,
  ],
  [
    'the fuller read, and not a last glance',
    '1 read, 3 edit',
    whole,
    read('shop/cart.py', 'return sum(cart.rows)'),
    mend,
  ],
  ['the last read where none shows it', '2 read, 3 edit', read('shop/cart.py', 'a'), read('shop/cart.py', 'b'), mend],
  ['no read that checks an edit', '1 edit', mend, read('shop/cart.py')],
  [
    'no read of a new file',
    '3 edit',
    write('shop/vat.py', 'a'),
    read('shop/vat.py'),
    asOverwrite(write('shop/vat.py', 'b', 'a')),
  ],
  // Edits
  ['no edit that was reversed', '3 edit', other, edit('shop/tax.py', 'RATE = 20', 'RATE = 19'), mend],
  ['no edit that was written over', '2 edit', mend, write('shop/cart.py', 'x = 1', '')].map(asOverwrite),
  ['no edit that Git restored', '3 edit', other, bash('git checkout shop/tax.py'), mend],
  ['an edit that was committed before a restore', '1 edit', mend, bash('git commit -am Fix'), bash('git checkout .')],
  ['a new file through a restore', '1 edit', write('shop/vat.py', 'VAT = 19'), bash('git checkout .')],
  ['an edit that came back from the stash', '1 edit', mend, bash('git stash'), bash('git stash pop')],
  [
    'no edit that a backup undid',
    '4 edit',
    bash('cp shop/tax.py shop/tax.py.1'),
    other,
    bash('mv shop/tax.py.1 shop/tax.py'),
    mend,
  ],
  [
    'a new file that was moved into place',
    '1 edit, 2 edit',
    write('draft.txt', 'x = 1'),
    bash('mv draft.txt shop/cart.py'),
  ],
  ['a rename', '1 edit', bash('git mv shop/tax.py shop/vat.py')],
  [
    'a helper script, written and run',
    '1 edit, 2 edit',
    write('fix_tax.py', "open('shop/tax.py', 'w').write('')"),
    bash('python fix_tax.py'),
  ],
  [
    'no helper script that gave up',
    '',
    write('fix_tax.py', "open('shop/tax.py', 'w').write('')"),
    bash('python fix_tax.py', 'Pattern not found'),
  ],
  [
    'a formatter that rewrote files',
    '1 edit, 2 edit',
    mend,
    bash('black shop', 'reformatted shop/cart.py\n1 file reformatted.'),
  ],
  ['no formatter that had nothing to do', '1 edit', mend, bash('black shop', 'All done!\n3 files left unchanged.')],
  ['no formatter without other work', '', bash('gofmt -w .')],
  // Scratch files
  ['no scratch file, by its name or ending', '', write('debug.txt', 'x'), write('shop/cart.py.orig', 'x')],
  ['no file outside the repository', '', edit('/etc/hosts', 'a', 'b'), edit('.git/config', 'a', 'b')],
  ['no probe that was written and run', '', write('check_total.py', 'print(1)'), bash('python check_total.py', '1')],
  ['a module that is only named like scratch', '1 edit', write('src/debug.ts', 'export const debug = 1')],
  [
    'a committed script that is named like scratch',
    '1 edit',
    write('debug.ts', 'x'),
    bash('git add debug.ts && git commit -m Debug'),
  ],
  ['no edit that a backup outside undid', '', bash('cp shop/tax.py /tmp/tax'), other, bash('cp /tmp/tax shop/tax.py')],
  // Deletions and dependencies
  ['a deleted file that the task had read', '1 read, 2 edit', read('Procfile'), bash('rm Procfile')],
  [
    'deletions through the shell',
    '1 edit, 2 edit, 3 edit',
    bash('rm shop/old.cfg'),
    bash('rm legacy.py'),
    bash('git rm -r vendor'),
  ],
  ['a deleted folder of sources', '1 edit', bash('rm -rf src/legacy')],
  ['a deleted folder that the task had read in', '2 edit', read('legacy/cart.py'), bash('rm -rf legacy')],
  ['no clean-up', '', bash('rm -rf node_modules src/__pycache__ cache'), bash('rm repro.py dist/app.js')],
  ['no deletion of the task’s own file', '', write('shop/vat.py', 'x'), bash('rm shop/vat.py')],
  ['a dependency update', '1 edit, 2 verify', bash('npm install left-pad@2', 'added 1 package in 1s'), passes()],
  [
    'no plain install, and no failed update',
    '',
    bash('npm install', 'added 9 packages'),
    bash('go get x.io/y', 'go: not found', 1),
  ],
  // Repairs
  ['the first run of a failure', '1 repair, 3 edit, 4 verify', fails(), fails(), mend, passes()],
  [
    'a failure that came back, once',
    '1 repair, 2 edit, 5 edit, 6 verify',
    fails(),
    mend,
    passes(),
    fails(),
    other,
    passes(),
  ],
  ['a failure once, also where a rerun hid the cause', '1 repair, 3 edit, 4 verify', named, vague, mend, lint('', 0)],
  ['no failure that passed by itself', '1 edit, 3 verify', mend, fails(), passes()],
  [
    'a failure that set-up mended',
    '1 repair',
    lacksModule(),
    bash('npm install', 'added 9 packages'),
    bash('npm run build', 'built'),
  ],
  ['a wrong way to run a check', '1 repair', notFound('pytest'), passes('uv run pytest')],
  ['a failure in a CI log, once', '1 repair, 3 edit', ciLog, ciLog, mend],
  ['no CI failure that nothing was done about', '1 edit', mend, ciLog],
  [
    'a failure that a formatter mended',
    '1 edit, 2 repair, 3 edit, 4 verify',
    mend,
    named,
    bash('black shop', 'reformatted shop/cart.py\n1 file reformatted.'),
    lint('', 0),
  ],
  [
    'a missing program once',
    '1 repair',
    notFound('pytest tests/a'),
    notFound('pytest tests/b'),
    passes('uv run pytest'),
  ],
  [
    'no failure of a script that was only being written',
    '1 edit, 4 edit, 5 verify',
    mend,
    script,
    repro(crash('KeyError: 1'), 1),
    other,
    repro('2'),
  ],
  // Reproductions
  [
    'a reproduction by the project’s own program',
    '1 repair, 2 edit, 3 verify',
    bash('shopctl total', '0'),
    mend,
    bash('shopctl total', '2'),
  ],
  [
    'one reproduction of several',
    '1 repair, 3 edit, 4 verify',
    inline('0'),
    bash('shopctl total', '0'),
    mend,
    inline('2'),
    bash('shopctl total', '2'),
  ],
  ['a reproduction that exits 0', '2 repair, 3 edit, 4 verify', script, repro('total: 0'), mend, repro('total: 2')],
  ['an inline reproduction', '1 repair, 2 edit, 3 verify', inline('0'), mend, inline('2')],
  [
    'a reproduction with arguments, in a scratch project',
    '2 repair, 3 edit, 4 verify',
    write('repro/manage.py', 'x'),
    bash('python repro/manage.py migrate', 'Broke'),
    mend,
    bash('python repro/manage.py migrate', 'OK'),
  ],
  [
    'no script whose output the work left alone',
    '3 edit, 4 verify',
    script,
    repro('total: 2'),
    mend,
    repro('total: 2'),
  ],
  [
    'no mistake in the reproduction itself',
    '3 repair, 4 edit, 5 verify',
    script,
    repro(crash("NameError: name 'x' is not defined"), 1),
    repro('total: 0'),
    mend,
    repro('total: 2'),
  ],
  [
    'a reproduction whose mend was first tried out',
    '2 repair, 6 edit, 7 verify',
    script,
    repro('FAILED'),
    other,
    repro('2'),
    bash('git checkout shop/tax.py'),
    mend,
    repro('2'),
  ],
  [
    'a reproduction that ran after a new test',
    '1 edit, 3 repair, 4 edit, 5 verify',
    newTest,
    script,
    repro('0'),
    mend,
    repro('2'),
  ],
  [
    'no script that still reports a failure in its own words',
    '3 edit',
    script,
    repro('0'),
    mend,
    repro('Check failed: 1'),
  ],
  [
    'no generator as a reproduction',
    '2 edit',
    bash('shopctl docs', 'Generated 8 pages'),
    mend,
    bash('shopctl docs', 'Generated 9 pages'),
  ],
  // Checks
  [
    'the last pass of each check',
    '1 edit, 3 verify, 4 verify',
    mend,
    passes(),
    bash('ruff check', 'All checks passed!'),
    passes(),
  ],
  [
    'checks behind wrappers',
    '1 edit, 2 verify, 3 verify',
    mend,
    bash('mise run lint', '[lint] 0 issues.'),
    passes('docker compose run --rm app pytest'),
  ],
  ['no check from before the work', '2 edit', passes(), mend],
  ['no check of the stashed tree', '1 edit', mend, bash('git stash'), passes(), bash('git stash pop')],
  ['no script that ran before the last edit of code', '1 edit, 4 edit', mend, script, repro('2'), other],
  [
    'a script that ran before an edit of prose or tests',
    '1 edit, 3 verify, 4 edit, 5 edit',
    mend,
    script,
    repro('2'),
    docs,
    newTest,
  ],
  ['a commit’s hooks as the only check', '1 edit, 2 verify', mend, hooked],
  ['no hooks beside other checks', '1 edit, 2 verify', mend, passes(), hooked],
])('the slicer keeps %s', async (_name, roles, ...steps) => {
  expect(rolesOf(await analysed(steps))).toBe(roles)
})

/** With no diff from the host, a write is known only as the whole new text. */
function asOverwrite(line) {
  return line.name === 'write' ? { ...line, meta: undefined } : line
}

const sed = (from, to) => bash(`sed -i 's/${from}/${to}/' shop/cart.py`)
const append = line => bash(`echo '${line}' >> shop/cart.py`)

test.each([
  [
    'no shell edit whose text is gone',
    '2 edit',
    ['', 'import decimal'],
    append('print(cart)'),
    append('import decimal'),
  ],
  [
    'only the last edit that put a line in',
    '2 edit',
    ['', 'import decimal'],
    append('import decimal'),
    append('import decimal'),
  ],
  [
    'a substitution in part of a line',
    '1 edit',
    ['sum(cart.rows)', 'sum(cart.lines)'],
    sed('rows', 'lines'),
    sed('total', 'whole'),
  ],
  ['every edit by a tool', '1 edit, 2 edit', ['', 'import decimal'], mend, append('import decimal')],
  ['the last edit where none explains the change', '2 edit', ['a = 100', 'a = 200'], append('b'), append('c')],
  ['nothing of a file that ended as it began', '', [], append('print(cart)')],
])('held against the disk, the slicer keeps %s', async (_name, roles, net, ...steps) => {
  expect(rolesOf(await analysed(steps, net))).toBe(roles)
})

test('held against the disk, the slicer keeps only those edits seen there that are part of the change', async () => {
  const [task] = await Array.fromAsync(tasksIn(logOf([append('a'), append('b'), append('c'), append('d')])))
  const seen = [
    ['', 'print(cart)'],
    ['', 'x = 1'],
    ['old = 0', ''],
    ['b\na', 'a\nb'],
  ]
  for (const [i, [oldText, newText]] of seen.entries())
    Object.assign(task.steps[i].effects[0], { exact: true, hunks: [{ oldText, newText }] })
  task.net.set('shop/cart.py', { op: 'update', hunks: [{ oldText: 'old = 0', newText: 'x = 1' }] })
  expect(rolesOf(analyseTask(task))).toBe('2 edit, 3 edit, 4 edit')
})

test.each([
  [
    'an edit',
    [fails(), other, mend, passes()],
    /AttributeError/,
    { files: ['shop/cart.py', 'shop/tax.py'], command: '' },
  ],
  [
    'another command',
    [notFound('pytest'), passes('uv run pytest')],
    /not found/,
    { files: [], command: 'uv run pytest' },
  ],
  [
    'set-up',
    [lacksModule(), bash('npm ci', 'added 9 packages'), bash('npm run build', 'built')],
    /left-pad/,
    { files: [], command: 'npm ci' },
  ],
  [
    'an edit after a reproduction',
    [inline('cart\ntotal: 0'), mend, inline('cart\ntotal: 2')],
    /→ total: 0$/,
    { files: ['shop/cart.py'], command: '' },
  ],
])('a repair by %s names the failure and the fix', async (_name, steps, text, fix) => {
  const repair = slice(await analysed(steps)).find(step => step.role === 'repair')
  expect(repair).toMatchObject({ text: expect.stringMatching(text), fix })
})

test.each([
  [['delete shop/tax.py', 'create shop/vat.py'], bash('mv shop/tax.py shop/vat.py')],
  [['update shop/cart.py'], write('draft.txt', 'x = 1'), bash('mv draft.txt shop/cart.py')],
])('a move leaves %j', async (changes, ...steps) => {
  const { files } = (await analysed(steps)).netEdits
  expect(
    files
      .map(({ op, path }) => `${op} ${path}`)
      .sort()
      .join(),
  ).toBe(changes.toSorted().join())
})

test('a file that a whole final diff lacks is unchanged', async () => {
  const [task] = await Array.fromAsync(tasksIn(logOf([mend])))
  expect(rolesOf(analyseTask({ ...task, netIsWhole: true }))).toBe('')
})

const oldRed = [bash('git stash'), fails({ command: 'pytest tests/old' }), bash('git stash pop')]

test.each([
  [true, 'a pass before an edit of prose', mend, passes(), docs],
  [true, 'a script that passed', mend, script, repro('2')],
  [false, 'a script that exits 0 and reports a failure', mend, script, repro('Check failed: 1')],
  [true, 'a pass before a dependency update', mend, passes(), bash('npm install left-pad@2', 'added 1 package in 1s')],
  [
    true,
    'a failure of a scratch test',
    mend,
    write('test_try.py', 'x'),
    fails({ command: 'pytest test_try.py' }),
    passes(),
  ],
  [false, 'a check left red', mend, fails({ command: 'pytest tests/old' }), bash('ruff check')],
  [
    true,
    'a check that is red on the stashed tree too',
    mend,
    fails({ command: 'pytest tests/old' }),
    ...oldRed,
    bash('ruff check'),
  ],
  [true, 'a check that could not start', mend, notFound('mypy shop'), passes()],
  [true, 'a red check and then a commit’s hooks', mend, named, hooked],
  [false, 'a pass after a test was skipped', fails(), edit('tests/test_cart.py', 'x', '@pytest.mark.skip'), passes()],
])('verified is %s after %s', async (verified, _name, ...steps) => {
  expect(isVerified(await analysed(steps))).toBe(verified)
})

test('a failure in a CI log is kept, with no fix, since no run shows one', async () => {
  const [repair] = slice(await analysed([ciLog, mend]))
  expect(repair).toMatchObject({ role: 'repair', text: expect.stringMatching(/^CI → .*Cannot find name/) })
  expect(repair.fix).toBeUndefined()
})
