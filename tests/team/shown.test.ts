import * as v from 'valibot'
import { describe, expect, test } from 'vitest'
import { runCommand } from '../../src/cli/program.ts'
import { Reviewer } from '../../src/store/shared/reviewer.ts'
import { bash, edit, says } from '../support/logs.ts'
import { fails, lacksModule, passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { live } from '../support/sessions.ts'
import { ask } from '../support/store.ts'
import { cloneOf, FILES, learn, MENDED, MENDING, mendedRepo, sharedData, sharedText } from './support.ts'

const shareAll = repo => ask(repo, 'share', '--yes')

test('a playbook is titled by its commit, or else by its symbols, and never by a prompt or the model’s words', async () => {
  const script = ['Fix the marmalade total', ...MENDING.slice(1), says('The marmalade is sound now.')]
  const [committed, uncommitted] = [mendedRepo(), scratchRepo(FILES)]
  uncommitted.write(MENDED)
  for (const repo of [committed, uncommitted]) {
    await learn(repo, script, ['Remember that marmalade is the new name'])
    await shareAll(repo)
    expect(sharedText(repo)).not.toContain('marmalade')
  }
  expect(sharedData(committed, 'playbook')).toMatchObject([{ intent: 'Count the lines of a cart' }])
  expect(sharedData(uncommitted, 'playbook')).toMatchObject([{ intent: 'Change total in cart.py' }])
})

test('a diff waits for its commit, and is then shared as it is, whoever the user is', async () => {
  const [before, after] = ["    return Math.min(1, 2, '/dev/null')", "    return Math.max(1, 2, '/dev/null')"]
  const withLine = line => ({ 'shop/cart.py': `class Cart: rows\ndef total(cart):\n${line}\n` })
  const repo = scratchRepo({ ...FILES, ...withLine(before) })
  repo.git('config', 'user.name', 'Max')
  repo.write(withLine(after))
  await learn(repo, [fails(), edit('shop/cart.py', before, after), passes()])
  expect((await shareAll(repo)).withheld).toMatchObject([
    { kind: 'repair', reasons: ['no commit has all lines of its diff of shop/cart.py'] },
  ])
  repo.commit('Take the larger')
  await shareAll(repo)
  expect(sharedData(repo, 'repair')[0].edits[0].hunks).toEqual([{ oldText: before, newText: after }])
})

const mendedBy = (...steps) => [fails(), ...steps, passes()]
const mend = MENDING[2]

test.each([
  ['a removed line that no commit had', mendedBy(edit('shop/cart.py', 'login("marmalade")', 'sum(cart.lines)'))],
  ['a file that is not committed', mendedBy(mend, edit('marmalade.py', 'a', 'b'))],
  ['a file that was only read', [bash('cat plans/marmalade.md', 'text'), ...mendedBy(mend)]],
  ['an argument of the proof', [fails({ command: 'pytest marmalade' }), mend, passes('pytest marmalade')]],
  ['a setting of the proof', [fails({ command: 'WHO=marmalade pytest' }), mend, passes('WHO=marmalade pytest')]],
  ['a value joined to its flag', [lacksModule(), bash('npm install -wmarmalade'), bash('npm run build')]],
  ['a host in a fix', [lacksModule(), bash('npm install --registry=https://marmalade.test'), bash('npm run build')]],
  ['the folder of a program', [passes('/home/marmalade/.venv/bin/pytest')]],
  ['the folder of a command', [passes('cd marmalade && pytest')]],
  ['a host in an error', [fails({ error: 'OSError: db.marmalade.test refused' }), mend, passes()]],
  ['a quoted value in an error', [fails({ error: "KeyError: 'marmalade'" }), mend, passes()]],
  ['a word in an error’s prose', [fails({ error: 'OSError: cannot connect with marmalade' }), mend, passes()]],
  ['a symbol in a stack', [fails({ symbol: 'marmalade' }), mend, passes()]],
])('%s is not shared', async (_name, script) => {
  const repo = mendedRepo()
  repo.write({ 'untracked.txt': 'marmalade\n', 'marmalade.py': 'b\n', 'marmalade/x': '' })
  await learn(repo, script)
  const { shared, withheld } = await shareAll(repo)
  expect(shared.length + withheld.length).toBeGreaterThan(0)
  expect(sharedText(repo)).not.toContain('marmalade')
})

test('a value is shared once a commit has it, and a part of a longer word does not count', async () => {
  const repo = mendedRepo({ 'deep/in/the/tree.md': 'marmalades\n' })
  await learn(repo, [passes('pytest --profile=marmalade')])
  expect((await shareAll(repo)).withheld).toMatchObject([{ reasons: [expect.stringContaining('"marmalade"')] }])
  repo.commit('Something else', { 'a.txt': 'other\n' })
  expect((await shareAll(repo)).shared).toEqual([])
  repo.commit('Name the profile', { 'docs/deep/profiles.md': 'Use "marmalade" here.\r\n' })
  expect(await shareAll(repo)).toMatchObject({ shared: [{ kind: 'fact' }], withheld: [] })
})

test('a person may add a withheld record after seeing it whole, and --yes and --auto never do', async () => {
  const repo = mendedRepo()
  await learn(repo, [passes('pytest --profile=marmalade')])
  const talk = async (answer, ...options) => {
    const lines = []
    const confirm = async question => lines.push(question) && answer(question)
    await runCommand(['share', ...options], {
      cwd: repo.root,
      out: line => lines.push(line),
      note() {},
      fail: expect.fail,
      confirm,
    })
    return lines.join('\n')
  }
  expect(await talk(() => true, '--yes')).toMatch(/Withheld:.*no committed file has "marmalade"/s)
  await talk(() => true, '--auto')
  await live(repo, [passes('pytest --profile=marmalade -x')])
  await ask(repo, 'sync')
  await talk(question => question.startsWith('Look'))
  expect(sharedText(repo)).toBe('')
  expect(await talk(() => true)).toMatch(/sessionId.*"command": "pytest --profile=marmalade.*all the same\?/s)
  expect(sharedText(repo)).toContain('marmalade')
})

test('a field that a kind’s rule forgot withholds the record', async () => {
  const type = { schema: v.object({ kind: v.literal('prerequisite') }), share: record => record }
  const record = { kind: 'prerequisite', path: 'shop/cart.py', more: [{ added: 'marmalade' }] }
  const reasons = await new Reviewer(undefined, mendedRepo()).each([record], (one, review) => {
    review.judge(type, one)
    return [...review.reasons]
  })
  expect(reasons).toEqual([['no committed file has "marmalade", from its added']])
})

test('what an error holds withholds no record, and the part that is not shown is left out', async () => {
  const repo = mendedRepo()
  await learn(repo, [fails({ error: "OSError: cannot connect to db.marmalade.test as 'grace'" }), mend, passes()])
  expect((await shareAll(repo)).withheld).toEqual([])
  expect(sharedText(repo)).toContain("OSError: cannot connect to … as '…'")
})

describe.each([
  ['shop/cart.py', '    db = open_db("shop", "marmalade")', '    db = open_db("shop", env.KEY)'],
  ['shop/cart.py', '    pass  # get in with marmalade', '    pass  # ask for it'],
  ['shop/db.yaml', 'entry: marmalade', 'entry: from-the-vault'],
  ['shop/db.yaml', 'entry: marmalade', ''],
])('a secret that the task took out of %s, from `%s`', (path, before, after) => {
  test('is not written back, before its commit or after it', async () => {
    const withLine = line => ({ [path]: `def total(cart):\n${line}\n` })
    const repo = scratchRepo({ ...FILES, ...withLine(before) })
    repo.write(withLine(after))
    const failure = fails({ error: "KeyError: 'marmalade'", file: path })
    await learn(repo, [failure, edit(path, before, after), passes(), passes('pytest --key=marmalade')])
    await shareAll(repo)
    repo.commit('Take it out')
    const { withheld } = await shareAll(repo)
    expect(withheld.flatMap(({ reasons }) => reasons).join()).toContain('marmalade')
    expect(sharedText(repo)).toContain(path)
    expect(sharedText(repo)).not.toContain('marmalade')
  })
})

test('of a hunk, the committed lines may be shown, and a name that has gone is no secret', async () => {
  const lines = ['    return sum(cart.rows)', '    log("marmalade")', '    return sum(cart.lines)']
  const [shown] = await new Reviewer(undefined, mendedRepo()).each([lines.join('\n')], (text, review) =>
    review.committedLines('shop/cart.py', text),
  )
  expect(shown).toBe(`${lines[0]}\n${lines[2]}`)
})

test.each(['blob:none', 'tree:0'])('a clone with the filter %s shares and syncs without fetching', async filter => {
  const origin = mendedRepo()
  origin.commit('Rename', { 'a.txt': null, 'z.txt': 'other text\n' })
  origin.git('config', 'uploadpack.allowFilter', 'true')
  const clone = cloneOf(origin, `--filter=${filter}`)
  const objects = clone.git('count-objects', '-v')
  await learn(clone, MENDING)
  await ask(clone, 'sync')
  expect((await shareAll(clone)).shared.map(({ kind }) => kind)).toContain('fact')
  expect(clone.git('count-objects', '-v')).toBe(objects)
})
