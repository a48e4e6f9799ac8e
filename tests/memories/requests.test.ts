/** What a handoff says of the request, the checks and the todos, going by logs alone. */

import { describe, expect, test } from 'vitest'
import { callsOff, saysGoOn } from '../../src/analysis/task/prompts.ts'
import { bash, call, edit, read, says, turnEnd } from '../support/logs.ts'
import { fails, mend, passes } from '../support/outputs.ts'
import { lessonOf, replayed } from '../support/sessions.ts'

const STOP = turnEnd('aborted')
const told = async (...scripts) =>
  (await replayed(...scripts, ['Continue'])).find(({ kind }) => kind === 'handoff')?.text ?? ''

describe('the request', () => {
  test('comes whole, with what changed it, newest last', async () => {
    const request = 'Show a currency sign on receipts.\nRules: the CSV export stays as it is. Refunds get no sign.'
    const asks = says('Before the amount (A), or after it (B)?')
    const later = ['B', mend, says('Done.'), turnEnd(), 'continue', mend, turnEnd(), "Don't change the tests", mend]
    expect(await told([request, asks, turnEnd(), ...later, STOP])).toContain(`The person asked: "${request}"
The agent had said: "Before the amount (A), or after it (B)?"
Then the person said: "B"
Then the person said: "Don't change the tests"
Changed: shop/cart.py`)
  })

  test.each([5000, 5_000_000])('of %i characters keeps its start and its end, and names its task', async size => {
    const script = [`Import the ledger. ${'A row 🧾 '.repeat(size / 9)}Never round.`, mend, STOP]
    const handoff = await told(script)
    expect(handoff).toMatch(/asked: "Import the ledger\..*Never round\." \(in full: tmem_expand [\da-f]{8}\)/s)
    expect(handoff.length).toBeLessThanOrEqual(2400)
    expect(handoff.length).toBeGreaterThan(2100)
    expect(handoff.isWellFormed()).toBe(true)
    const { prompt } = (await lessonOf(...script)).summary
    expect(size < 16_000 ? prompt : prompt.length <= 16_000).toBe(size < 16_000 ? script[0] : true)
  })

  test('loses pasted bytes, and keeps the words around them', async () => {
    const bytes = Buffer.from(Array.from({ length: 9000 }, (_, i) => (i * 97) % 256)).toString()
    expect(await told([`Parse this: ${bytes} and keep the order`, mend, STOP])).toMatch(
      /asked: "Parse this: .{0,20}\[binary data\].{0,20} and keep the order"/s,
    )
  })

  test('keeps a rule where many prompts must go', async () => {
    const chat = Array.from({ length: 40 }, (_, i) => [
      `Why does ledger row ${i} look so odd to me?`,
      says('Fine.'),
      turnEnd(),
    ])
    const rule = ['Never touch the ledger schema', says('Noted.'), turnEnd()]
    const handoff = await told(['Import the ledger', mend, turnEnd(), ...rule, ...chat.flat(), 'go on', mend, STOP])
    expect(handoff).toMatch(/Import the ledger.*Never touch the ledger schema.*row 39.*prompts in between left out/s)
  })

  test('and the agent’s words keep their globs', async () => {
    const said = says('It sums the **order lines** in **`src/**`**, src/**/*.js and lib/**/*.js.')
    expect(await told(['Sum **all** lines', mend, fails(), said])).toMatch(
      /"Sum \*\*all\*\* lines".*"It sums the order lines in `src\/\*\*`, src\/\*\*\/\*.js and lib\/\*\*\/\*.js."/s,
    )
  })

  test('is handed over where the model was woken after its closing message, and then killed', async () => {
    const woken = [says('The build runs.'), turnEnd(), mend, turnEnd('interrupted')]
    expect(await told(['Speed up the build', ...woken])).toMatch(/was cut short.*Speed up the build/s)
  })

  test('is handed over also where nothing was changed yet', async () => {
    expect(await told(['Find the leak', says('I will check the pool next.'), read('shop/pool.py'), STOP])).toMatch(
      /was stopped.*Find the leak.*No file is changed.*check the pool next.*Last, it read shop\/pool.py/s,
    )
  })
})

describe('a red check', () => {
  const tax = { error: 'KeyError: vat_rate', file: 'shop/tax.py', tests: ['tests/test_cart.py::test_tax'] }
  const more = edit('shop/cart.py', 'a', 'b')

  test.each([
    ['before the first edit', [[fails(), mend, fails(), STOP]]],
    ['with the changes stashed', [[mend, bash('git stash'), fails(), bash('git stash pop'), fails(), STOP]]],
    [
      'in an earlier session',
      [
        ['Why is CI red?', fails(), says('Rows.')],
        ['Rename the field', mend, fails(), STOP],
      ],
    ],
    [
      'before the first of two sessions',
      [
        [fails(), mend, fails(), STOP],
        ['Continue', more, fails(), STOP],
      ],
    ],
  ])('is old where it failed the same way %s', async (_name, scripts) => {
    const handoff = await told(...scripts)
    expect(handoff).toContain('\nOld, as it failed the same way before this work: `pytest')
    expect(handoff).not.toContain('Red')
  })

  test.each([
    ['a try that was undone broke it first', [[more, fails(), edit('shop/cart.py', 'b', 'a'), mend, fails(), STOP]]],
    ['it failed in another way before', [[fails(tax), mend, fails(), STOP]]],
    [
      'an earlier part of this work broke it',
      [
        [mend, fails(), STOP],
        ['Continue', fails(), more, fails(), STOP],
      ],
    ],
    [
      'it passed in between',
      [
        ['Why is CI red?', fails()],
        ['Run the suite', passes()],
        ['Rename it', mend, fails(), STOP],
      ],
    ],
  ])('is this work’s where %s', async (_name, scripts) => {
    expect(await told(...scripts)).toMatch(/Red: `pytest tests\/test_cart.py` \(AttributeError/)
  })

  test('quotes the new failure among old ones, and says when code was edited since', async () => {
    const tsc = (...lines) => bash('npx tsc', lines.join('\n'), 2)
    const old = line => `src/old.ts(${line},1): error TS2304: Cannot find name 'legacy'.`
    const fresh = "src/cart.ts(3,1): error TS2304: Cannot find name 'rows'."
    expect(await told([tsc(old(1)), mend, tsc(old(4), fresh), more, STOP])).toMatch(
      /Red: .*'rows'.*not run since the last edit/,
    )
  })
})

describe('a todo', () => {
  test.each([
    ['We do not want the XML export after all. Leave it out.', true],
    ['Skip the XML', true],
    ['No XML export, thanks', true],
    ['Leave the XML export out', true],
    ['The XML export is not needed', true],
    ['不要 XML export 了', true],
    ["Don't forget the XML export", false],
    ['The XML export does not work', false],
    ['Drop the CSV export, and then add the XML export', false],
    ['No, add the XML export first', false],
  ])('after %j is called off: %s', (text, isOff) => expect(callsOff(text, 'Add the XML export')).toBe(isOff))

  test('that a later session called off is dropped', async () => {
    const todos = ['Add the XML export', 'Document the columns'].map(content => ({ content, status: 'pending' }))
    const first = ['Export invoices', mend, call('todo_write', { todos }, 'Updated'), says('CSV works.')]
    expect(await told(first, ['We no longer need the XML export', says('Understood.')])).toContain(
      "Open todos, in the agent's words: Document the columns\n",
    )
  })
})

test.each([
  ['Continue where we left off', true],
  ['Pick up from yesterday', true],
  ['Where do we stand?', true],
  ['继续', true],
  ['Finish the job', true],
  ["Let's get back to what we were doing this morning", true],
  ['Mach bitte weiter', true],
  ['Complete the checkout form', false],
  ['Continue, but do not commit', false],
  ['Resume uploads after a crash', false],
])('%j only asks to go on: %s', (text, wanted) => expect(saysGoOn(text)).toBe(wanted))

describe('a summary names no false file', () => {
  const pwsh = command => call('pwsh', { command }, 'text')

  test.each([
    pwsh('Get-Content app.log -Tail 20 -Encoding utf8 -ErrorAction SilentlyContinue'),
    bash('grep -B 2 -A 5 "Traceback" app.log', 'text'),
    bash('grep -A3 -e one -e two app.log; grep -rn -A2 total src; cat .git/HEAD', 'text'),
    bash("awk -F , -v n=name '{print $1}' app.log", 'text'),
    bash("sed -n -e '/a/p' -e '/b/p' app.log", 'text'),
  ])('among the sources: $args.command', async step => {
    expect((await lessonOf('What happened?', step)).summary.sources).toEqual(['app.log'])
  })

  test.each([
    bash('touch Cargo.toml && cargo build'),
    bash('cargo update', '    Updating serde v1.0.1 -> v1.0.2'),
    bash('cargo add -p ledger serde', '      Adding serde v1.0.2 to dependencies'),
    bash('pnpm --filter web add zod', 'Packages: +1'),
    bash('npm install -w web zod', 'added 1 package in 1s'),
    bash('for f in a b; do git mv docs/$f site/$f; done'),
    pwsh('rm out -ErrorAction SilentlyContinue'),
  ])('among the changes: $args.command', async step => {
    expect((await lessonOf('Tidy up', step)).summary.files).toEqual([])
  })
})
