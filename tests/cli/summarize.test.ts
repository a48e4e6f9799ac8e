import { describe, expect, test } from 'vitest'
import { withoutMachinePaths } from '../../src/app/machine-paths.ts'
import { runCommand } from '../../src/cli/program.ts'
import { bash, edit, read, says, turnEnd } from '../support/logs.ts'
import { fails, mend, passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { callsIn, live, logOf } from '../support/sessions.ts'
import { shop } from '../support/shop.ts'
import { ask } from '../support/store.ts'

async function summarize({ root }, ...args) {
  const lines = []
  await runCommand(['summarize', ...args], { cwd: root, out: line => lines.push(line), note() {}, fail: expect.fail })
  return lines.join('\n')
}

test.each([
  ["`pytest tests/test_cart.py` is red: `AttributeError: 'Cart' object has no attribute 'rows'`", mend, fails()],
  ['`pytest tests/test_cart.py` passed, but was not run after the last edit', passes(), mend],
  ['no test, build or linter gave a result', mend],
])('a task that is not verified says why: %s', async (why, ...script) => {
  expect(await summarize(scratchRepo(), logOf(script))).toContain(`- **Not verified:** ${why}\n`)
})

test('an answer is quoted as text, with the files behind it', async () => {
  const log = logOf(['How is tax worked out?', read('shop/tax.py'), says('## Tax\nBy `rate<T>`. <img src=x> ![a](b)')])
  expect(await summarize(scratchRepo(), log)).toMatch(
    /Sources:\*\* `shop\/tax.py`.*The agent said:\n> \*\*Tax\*\*\n> By `rate<T>`\. \\<img src=x> !\\\[a\]\(b\)$/s,
  )
})

describe('--session', () => {
  const task = i => [
    `Rename field ${i} of the ledger`,
    edit(`shop/f${i}.py`, 'a', 'b'),
    says(`Field ${i} has its new name in the ledger.\n${'More.\n'.repeat(50)}`),
    turnEnd(),
  ]
  const script = [
    fails(),
    turnEnd(),
    ...Array.from({ length: 40 }, (_, i) => task(i)).flat(),
    'Lint the ledger',
    bash('ruff check'),
  ]

  test('fits a long session on one screen, from the store as from its log', async () => {
    const repo = scratchRepo()
    const log = logOf(script, { id: 'session-4f2a' })
    await ask(repo, 'capture', log)
    const text = await summarize(repo, '--session', '4f2')
    expect(text.split('\n').length).toBeLessThanOrEqual(60)
    expect(text).toMatch(/42 tasks.*`pytest tests\/test_cart.py` is red.*`ruff check` passed.*Rename field 39/s)
    expect(await summarize(repo, '--session', 'session-4f2a', log)).toBe(text)
    expect(await ask(repo, 'summarize', '--session', 'session-4f2a')).toHaveLength(42)
  })

  test('names an id that is unknown or not clear', async () => {
    const repo = scratchRepo()
    await ask(repo, 'capture', logOf([mend], { id: 'ab-1' }), logOf([mend], { id: 'ab-12' }))
    await expect(summarize(repo, '--session', 'ab')).rejects.toThrow(/several sessions' ids \(ab-1, ab-12\)/)
    await expect(summarize(repo, '--session', 'x', logOf([mend]))).rejects.toThrow(
      /No session has an id that starts with "x"/,
    )
    expect(await summarize(repo, '--session', 'ab-1')).toContain('Session ab-1,')
  })
})

describe('--branch', () => {
  test('describes the branch’s own work, with nothing of this machine', async () => {
    const repo = shop()
    const { change, run } = callsIn(repo)
    await live(repo, ['Shorten the labels', change('src/label.js', " cents'", " ct'"), run('git commit -am Shorten')])
    const said = `Done! Prices are rounded in ${repo.root}/src/cart.js, as /home/ada/notes/plan.md asks. Try it with API_TOKEN=hunter2hunter2. The docs still need an update.\n\nWant me to push?`
    await live(repo, [
      'Round prices to cents',
      change('src/cart.js', 'line.price', 'Math.round(line.price)'),
      run('bin/test'),
      says(said),
    ])
    await live(repo, ['Put the rounding on a branch', run('git switch -c round && git commit -am "Round prices"')])

    expect((await summarize(repo, '--branch')).replace(/^- [\da-f]{9} /m, '- <id> ')).toBe(
      `## Summary

### Round prices to cents

> Prices are rounded in src/cart.js, as […] asks. Try it with API_TOKEN=[redacted]. The docs still need an update.

_Quotations are the coding agent's own account._

## Changes

- \`src/cart.js\` (total)

## Checks

- \`bin/test\` passed

## Still to do

- The docs still need an update.

## Commits

- <id> Round prices

_[…] stands for a value that the repository does not show._`,
    )
  })

  test('says what it lacks', async () => {
    const repo = shop()
    await expect(summarize(repo, '--branch')).rejects.toThrow(/No stored task made the changes on main/)
    await expect(summarize(repo, '--branch', 'nope')).rejects.toThrow(/There is no branch "nope"/)
    repo.git('checkout', '--quiet', '--detach')
    await expect(summarize(repo, '--branch')).rejects.toThrow(/No branch is checked out/)
  })

  test.each([
    ['see /Users/ada/work/app.log', 'see …/app.log'],
    ['in /home/ada and ~/keys/id', 'in ~ and …/id'],
    ['C:\\Users\\ada\\app\\a.ts:3', '…/a.ts:3'],
    ['file:///tmp/x/out.html', '…/out.html'],
    [
      'GET /api/cart, https://example.com/home/a/b and src/home/a.ts',
      'GET /api/cart, https://example.com/home/a/b and src/home/a.ts',
    ],
  ])('writes %j as %j', (text, clean) => expect(withoutMachinePaths(text)).toBe(clean))
})

describe('--since', () => {
  test('tells what is open, and what was done on each branch', async () => {
    const repo = shop()
    const { change, run } = callsIn(repo)
    const daysAgo = days => ({ startedAt: Date.now() - days * 86_400_000 })
    await live(repo, ['Explain the old tax rules', says('They were flat.')], daysAgo(30))
    await live(
      repo,
      [
        'Shorten the labels',
        change('src/label.js', " cents'", " ct'"),
        run('git commit -am Abbreviate'),
        says('Done.'),
      ],
      daysAgo(3),
    )
    await live(repo, ['Where is <b>tax</b> added?', says('Nowhere.')], daysAgo(2))
    repo.git('switch', '--quiet', '-c', 'round')
    await live(
      repo,
      ['Round prices', change('src/cart.js', 'line.price', 'Math.round(line.price)'), fails(), turnEnd('aborted')],
      daysAgo(1),
    )

    const text = await summarize(repo, '--since', '7d')
    expect(
      text.replace(/\d{4}-\d\d-\d\d/g, 'DAY').replace(/\[[\da-f]{8}\]/g, 'ID'),
    ).toBe(`# DAY to DAY: 3 tasks in 3 sessions

## Still open
- DAY ID Round prices (on \`round\`, cut short, 1 file not committed, \`pytest tests/test_cart.py\` is red)

## \`round\`
- DAY ID Round prices (1 file)

## \`main\`
- DAY ID Shorten the labels (1 file, 1 commit)
  - Commits: Abbreviate
- With no change: ID Where is \\<b>tax\\</b> added?`)
    expect((await ask(repo, 'summarize', '--since', '7d')).map(task => task.isOpen)).toEqual([false, false, true])
    expect(await summarize(repo, '--until', '20d')).toMatch(/1 task in 1 session\n\nNothing is open.*old tax rules$/s)
  })

  test('names a bad date, and an option that does not go with it', async () => {
    const repo = scratchRepo()
    expect(await summarize(repo, '--since', '1d')).toMatch(/^No task in that time/)
    await expect(summarize(repo, '--since', '2026-02-30')).rejects.toThrow(/is no date/)
    await expect(summarize(repo, '--since', '7d', '--branch')).rejects.toThrow(/take no log, --session or --branch/)
  })
})
