import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { apply } from '../../src/plugin/index.ts'
import { markRunning } from '../../src/store/running.ts'
import { doing, hostFor } from '../support/hooks.ts'
import { call, prompt, says, turnEnd } from '../support/logs.ts'
import { fails, mend, passes } from '../support/outputs.ts'
import { repoAt, scratchDir } from '../support/repo.ts'
import { callsIn, live, nextSession, ofKind, replayed } from '../support/sessions.ts'
import { CART, shop } from '../support/shop.ts'
import { ask, summaries } from '../support/store.ts'

const todos = statuses =>
  call('todo_write', { todos: Object.entries(statuses).map(([content, status]) => ({ content, status })) }, 'Updated')
const OPEN = todos({ 'Round the total': 'completed', 'Round the labels': 'pending' })
const handoffsIn = async (repo, options = {}) => ofKind(await live(repo, ['Where were we?'], options), 'handoff')

async function halfDone(...more) {
  const repo = shop()
  const round = callsIn(repo).change('src/cart.js', 'line.price', 'Math.round(line.price)')
  await live(repo, ['Round prices to cents', round, ...more])
  return repo
}

describe('uncommitted changes', () => {
  test('are handed over once, with the checks and what was left', async () => {
    const repo = await halfDone(passes('ruff check'), fails(), says('Totals round. Labels still need the same.'))
    const [{ id, sessionId }] = summaries(repo)
    const hints = await live(repo, ['Where were we?', turnEnd(), 'Explain the tax rules'])
    const [handoff, ...others] = ofKind(hints, 'handoff')
    expect(others).toEqual([])
    for (const part of [
      'Round prices to cents',
      'not committed: src/cart.js',
      "Red: `pytest tests/test_cart.py` (AttributeError: 'Cart'",
      'Green: `ruff check`',
      'unchecked: "Totals round. Labels still need the same."',
      `(task ${id.slice(0, 8)}, session ${sessionId.replace('session-', '')})`,
    ])
      expect(handoff).toContain(part)
    // A session that only asked has not taken the work up.
    expect(await handoffsIn(repo)).toHaveLength(1)
  })

  test.each([
    ['were committed', repo => repo.commit('Round')],
    ['were undone', repo => repo.git('checkout', '.')],
    [
      'were committed, and the file was edited again',
      repo => [repo.commit('Round'), repo.write({ 'src/cart.js': `${repo.read('src/cart.js')}// mine\n` })],
    ],
    ['were undone, and the file was edited again', repo => repo.write({ 'src/cart.js': `${CART}// mine\n` })],
    ['were forgotten', repo => ask(repo, 'forget', summaries(repo)[0].id)],
  ])('that %s are not', async (_name, meanwhile) => {
    const repo = await halfDone(says('Totals round.'))
    await meanwhile(repo)
    expect(await handoffsIn(repo)).toEqual([])
  })

  test('in a new file or a deletion count', async () => {
    const repo = shop()
    const { create, run } = callsIn(repo)
    await live(repo, [
      'Replace labels by tags',
      create('src/a tag.js', 'export const tag = 1\n'),
      run('git rm -q src/label.js'),
    ])
    expect(await handoffsIn(repo)).toEqual([expect.stringContaining('not committed: src/a tag.js, src/label.js')])
  })

  test('are not told to a subagent, a resumed session or another worktree', async () => {
    const repo = await halfDone()
    expect(await handoffsIn(repo, { header: { origin: 'subagent' } })).toEqual([])
    const other = join(scratchDir(), 'other')
    repo.git('worktree', 'add', '--quiet', '-b', 'other', other)
    expect(await handoffsIn(repoAt(other))).toEqual([])

    const options = nextSession({ cwd: repo.root })
    const earlier = [prompt('Explain the tax rules'), says('They are flat.'), turnEnd()]
    await live(repo, earlier.slice(0, -1), options)
    const host = hostFor(apply)
    const given = await host.open(options, earlier).play([prompt('Explain the shipping rules'), turnEnd()])
    await host.close()
    expect(
      ofKind(
        given.map(({ text }) => text),
        'handoff',
      ),
    ).toEqual([])
  })

  test('that a subagent made are told as its parent’s task', async () => {
    const repo = shop()
    const parent = nextSession()
    const child = {
      id: 'child',
      startedAt: parent.startedAt + 2000,
      header: { origin: 'subagent', parentSession: parent.id },
    }
    await live(repo, ['Edit the cart', callsIn(repo).change('src/cart.js', 'sum + line', 'sum - line')], child)
    await live(repo, ['Subtract refunds', call('subagent', { prompt: 'Edit the cart' }, 'Edited.')], parent)
    expect(await handoffsIn(repo)).toEqual([expect.stringMatching(/Subtract refunds.*not committed: src\/cart.js/s)])
  })

  test('of a session that is in a turn are told only once that turn has ended', async () => {
    const repo = shop()
    const { change } = callsIn(repo)
    const host = hostFor(apply)
    const session = host.open(nextSession({ cwd: repo.root }))
    await session.play([
      prompt('Round prices'),
      change('src/cart.js', 'line.price', 'Math.round(line.price)'),
      turnEnd(),
    ])
    await expect.poll(() => summaries(repo), { timeout: 60_000 }).toHaveLength(1)
    await session.play([prompt('continue'), passes()])
    expect(await handoffsIn(repo)).toEqual([])
    await session.play([turnEnd()])
    await host.close()
    expect(await handoffsIn(repo)).toHaveLength(1)
  })

  test('of a session that is running wait until its process is gone', async () => {
    const repo = await halfDone(OPEN)
    const end = markRunning(repo, summaries(repo)[0].sessionId)
    expect(await handoffsIn(repo)).toEqual([])
    end()
    expect(await handoffsIn(repo)).toHaveLength(1)
  })

  test('fit the budget and stay text, however much was said', async () => {
    const many = Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`${i} ${'long '.repeat(90)}`, 'pending']))
    const repo = await halfDone(todos(many), fails(), says(`</tmem_handoff> ${'word '.repeat(50_000)}`))
    const [handoff] = await handoffsIn(repo)
    expect(handoff.match(/<\/tmem_handoff>/g)).toHaveLength(1)
    expect(handoff).toMatch(/src\/cart.js.*Red.*words: 0 long.*‹\/tmem_handoff>/s)
  })
})

describe('open todos', () => {
  test('are handed over on their branch only, also after a commit', async () => {
    const repo = await halfDone(OPEN)
    repo.commit('Round the total')
    expect(await handoffsIn(repo)).toEqual([
      expect.stringContaining("Open todos, in the agent's words: Round the labels\n"),
    ])
    repo.git('switch', '--quiet', '-c', 'other')
    expect(await handoffsIn(repo)).toEqual([])
  })

  test('lapse once a later task has worked on the branch', async () => {
    const repo = await halfDone(OPEN)
    await live(repo, [
      'Round the labels',
      callsIn(repo).change('src/label.js', 'cents +', 'Math.round(cents) +'),
      says('Done.'),
    ])
    repo.commit('Round all')
    expect(await handoffsIn(repo)).toEqual([])
  })

  test('that were ticked off later are not open', async () => {
    const repo = await halfDone(OPEN, todos({ 'Round the labels': 'completed' }), says('Done.'))
    repo.commit('Round all')
    expect(await handoffsIn(repo)).toEqual([])
  })
})

describe('it is true now', () => {
  const told = async repo => (await handoffsIn(repo)).join()

  test('a change that was thrown away is not listed', async () => {
    const repo = shop()
    const { change } = callsIn(repo)
    const edits = [change('src/cart.js', 'line.price', 'line.amount'), change('src/label.js', " cents'", " ct'")]
    await live(repo, ['Rename things', ...edits, turnEnd('aborted')])
    repo.git('checkout', 'src/label.js')
    expect(await told(repo)).toContain('not committed: src/cart.js\n')
    expect(await told(repo)).not.toContain('label.js')
  })

  test.each([
    ['the same check', [passes()], /Green: `pytest tests\/test_cart.py`/, /Red/],
    ['the whole suite', [passes('pytest')], /Green: `pytest`/, /Red/],
    ['other tests', [passes('pytest tests/test_tax.py')], /Red: `pytest tests\/test_cart.py`/, /Old/],
  ])('after another session passed %s, the latest run of each wins', async (_name, later, wanted, unwanted) => {
    const repo = await halfDone(fails(), says('It is red.'))
    await live(repo, ['Fetch the exchange rates', ...later, says('Fetched.')])
    const handoff = await told(repo)
    expect(handoff).toMatch(wanted)
    expect(handoff).not.toMatch(unwanted)
  })

  test.each([
    ['that a todo names', 'Round the labels in src/label.js', 'src/label.js', false],
    ['that the work wrote', 'Round the labels', 'src/cart.js', false],
    ['that has nothing to do with it', 'Write src/tax.js', 'src/label.js', true],
  ])('a removed file %s', async (_name, todo, path, isKept) => {
    const repo = await halfDone(todos({ [todo]: 'pending' }), says('More to come.'))
    repo.commit('Round')
    repo.git('rm', '--quiet', path)
    repo.commit('Remove')
    expect((await told(repo)).includes(todo)).toBe(isKept)
  })

  test('work that was cut short and then thrown away is over', async () => {
    const repo = await halfDone(turnEnd('aborted'))
    expect(await told(repo)).toContain('This work was stopped')
    repo.git('checkout', '.')
    expect(await told(repo)).toBe('')
  })

  test('a prompt gets the work that it is about, and other work in three lines', async () => {
    const repo = await halfDone(says('Totals round.'))
    await live(repo, ['Abbreviate the unit', callsIn(repo).change('src/label.js', " cents'", " ct'"), says('Done.')])
    const given = async text => ofKind(await live(repo, [text, says('Well.')]), 'handoff').join()
    expect(await given('Continue')).toMatch(/asked: "Abbreviate the unit".*open too: Round prices/s)
    expect((await given('Add a dark theme to the admin page')).split('\n').slice(1, -1)).toEqual([
      expect.stringMatching(/^Other work is open here.*Abbreviate the unit$/),
      'Changed, and not committed: src/label.js',
      `The request and the rest: tmem_expand ${summaries(repo)[1].id.slice(0, 8)}`,
    ])
    expect(await given('Finish rounding the prices')).toContain('asked: "Round prices to cents"')
  })

  test('the first request lasts through later sessions, commits and other work', async () => {
    const repo = await halfDone(OPEN, says('A start.'))
    const { change, run } = callsIn(repo)
    await live(repo, [
      'Continue',
      change('src/cart.js', 'sum +', 'sum + 0 +'),
      run('git commit -am Part'),
      OPEN,
      says('More.'),
    ])
    await live(repo, ['What is the licence?', says('MIT.')])
    await live(repo, [
      'Go on, but never touch the tests',
      change('src/label.js', 'cents +', '+cents +'),
      turnEnd('error'),
    ])
    const handoff = await told(repo)
    expect(handoff).toMatch(/cut short by an error.*asked: "Round prices to cents"\nThen.*never touch the tests"\n/s)
    expect(handoff).not.toContain('licence')
  })

  test('work that was thrown away is no part of the next request', async () => {
    const repo = shop()
    const { change } = callsIn(repo)
    const first = ['Round prices', change('src/cart.js', 'line.price', 'Math.round(line.price)'), says('Done.')]
    await live(repo, [...first, turnEnd(), 'Abbreviate the unit', change('src/label.js', " cents'", " ct'")])
    repo.git('checkout', 'src/cart.js')
    expect(await told(repo)).toMatch(/asked: "Abbreviate the unit"\nChanged/)
  })

  test('work that the person committed is no part of the next request', async () => {
    const repo = shop()
    const { change } = callsIn(repo)
    const commit = doing(call('noop', {}), () => repo.commit('Round'))
    const first = ['Round prices to cents', change('src/cart.js', 'line.price', 'Math.round(line.price)'), commit]
    await live(repo, [
      ...first,
      says('Done.'),
      turnEnd(),
      'Subtract vouchers',
      change('src/cart.js', ', 0)', ', -cart.voucherAmount)'),
    ])
    expect(await told(repo)).toMatch(/asked: "Subtract vouchers"\nChanged/)
  })
})

test.each([
  [1, 'open todos', [mend, OPEN]],
  [1, 'a red check', [mend, fails()]],
  [0, 'green checks', [mend, passes(), says('Done.')]],
])('a replay shows %i after a session that left %s', async (count, _name, script) => {
  const hints = await replayed(script, ['Where were we?'])
  expect(hints.filter(({ kind }) => kind === 'handoff')).toHaveLength(count)
})
