import { describe, expect, test } from 'vitest'
import { bash, edit } from '../support/logs.ts'
import { fails, passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { callsIn, live, ofKind, replayed } from '../support/sessions.ts'
import { ask } from '../support/store.ts'

const task = (intent, ...files) => [intent, ...files.map(file => edit(file, 'old = 1', `new = "${intent}"`)), passes()]
const recalls = async (...scripts) => (await replayed(...scripts)).filter(hint => hint.kind === 'recall')

describe('a prompt', () => {
  const rounding = task('Round prices to whole cents', 'shop/price.py', 'shop/invoice.py')

  test.each([
    'Look at shop/price.py',
    'what does price.py:12 do?',
    '请修改shop/price.py里的逻辑',
    'see shop\\price.py',
  ])('that names a file gets its playbook: %s', async text => {
    expect(await recalls(rounding, [text])).toMatchObject([{ files: ['shop/price.py', 'shop/invoice.py'] }])
  })

  test('of prose alone gets nothing, even the very same', async () => {
    expect(await recalls(rounding, ['Round prices to whole cents'])).toEqual([])
  })

  test('that quotes an error gets the playbook that mended it', async () => {
    const mended = ['Fix the totals', fails(), edit('shop/cart.py', 'rows', 'lines'), passes()]
    const pasted = "CI says: AttributeError: 'Cart' object has no attribute 'rows'"
    expect(await recalls(mended, [pasted])).toMatchObject([{ files: ['shop/cart.py'] }])
  })

  test('that names a busy file needs a like intent too', async () => {
    const busy = ['Add the refund endpoint', 'Log slow queries', 'Translate error pages'].map((intent, i) =>
      task(intent, 'app.py', `part${i}.py`),
    )
    expect(await recalls(...busy, ['Tidy the imports in app.py'])).toEqual([])
    expect(await recalls(...busy, ['Log the slow queries of app.py too'])).toMatchObject([
      { files: ['app.py', 'part1.py'] },
    ])
  })

  test('that names a base name which several files have needs the folder', async () => {
    const repo = scratchRepo({ 'cart/index.js': 'old = 1', 'tax/index.js': '', 'cart/sum.js': 'old = 1' })
    const { change } = callsIn(repo)
    await live(repo, [
      'Sum up refunds',
      change('cart/index.js', 'old', 'new'),
      change('cart/sum.js', 'old', 'new'),
      passes(),
    ])
    expect(ofKind(await live(repo, ['Explain index.js']), 'recall')).toEqual([])
    expect(ofKind(await live(repo, ['Explain cart/index.js']), 'recall')).toHaveLength(1)
  })
})

describe('as the code drifts', () => {
  const PRICE = 'def cents(amount):\n    return amount * 100\n\ndef other():\n    return 0\n'
  const ROUNDED = PRICE.replace('amount * 100', 'round(amount * 100)')
  async function learned(first = [], repo = scratchRepo({ 'price.py': PRICE, 'invoice.py': 'LABEL = "cents"\n' })) {
    const { change } = callsIn(repo)
    await live(repo, [
      'Round prices',
      ...first,
      change('price.py', 'amount * 100', 'round(amount * 100)'),
      change('invoice.py', 'cents', 'ct'),
      passes(),
    ])
    repo.commit('Round prices')
    return repo
  }

  test('a playbook steps down, and says why', async () => {
    const repo = await learned()
    const states = []
    for (const text of [
      ROUNDED.replace('    return round(amount * 100)', '    # To cents.\n    return round( amount*100 )').replace(
        '0\n',
        '1\n',
      ),
      ROUNDED.replace('def cents', 'def to_cents'),
      ROUNDED.replace('round(', 'int('),
      ROUNDED.replace('(amount)', '(amount, rate)'),
      'def other():\n    return 0\n',
      null,
    ]) {
      repo.write({ 'price.py': text })
      const [{ status, reasons }] = await ask(repo, 'list')
      states.push([status, ...reasons, ofKind(await live(repo, ['Change price.py']), 'recall').length])
    }
    expect(states).toEqual([
      ['L0', 1],
      ['L0', 1],
      ['L1', 'the body of cents in price.py changed', 1],
      ['L1', 'the signature of cents in price.py changed', 1],
      ['dead', 'cents is gone from price.py', 0],
      ['dead', 'price.py is gone', 0],
    ])
  })

  test('a renamed file is followed, and recalled by its new name', async () => {
    const repo = await learned()
    repo.git('mv', 'price.py', 'money.py')
    repo.commit('Rename')
    expect(await ask(repo, 'sync')).toMatchObject([{ status: 'L0' }])
    expect(ofKind(await live(repo, ['Change money.py']), 'recall')).toEqual([
      expect.stringContaining('money.py (cents)'),
    ])
  })

  test('gc counts commits, spares what another branch has, and prunes for good', async () => {
    const repo = await learned()
    repo.git('switch', '--create', 'rewrite')
    repo.commit('Drop prices', { 'price.py': null })
    for (let call = 0; call < 3; call++) expect(await ask(repo, 'sync')).toMatchObject([{ guardFailStreak: 1 }])
    for (let commit = 0; commit < 9; commit++) repo.commit('More')
    expect(await ask(repo, 'sync')).toMatchObject([{ status: 'dead', guardFailStreak: 10 }])
    expect(await ask(repo, 'gc', '--prune')).toEqual([])

    repo.git('branch', '--delete', 'main')
    expect(await ask(repo, 'gc')).toMatchObject([{ intent: 'Round prices', pruned: false }])
    expect(await ask(repo, 'gc', '--prune')).toMatchObject([{ pruned: true }])
    expect(await ask(repo, 'list')).toEqual([])
    expect(repo.read('.git/tmem/views/MEMORIES.md')).not.toContain('Round prices')
  })

  test('a playbook whose repair still holds stays at L2, and is no garbage', async () => {
    const repo = await learned([
      bash('pytest', "ModuleNotFoundError: No module named 'babel'", 1),
      bash('pip install babel'),
      passes('pytest'),
    ])
    repo.commit('Drop prices', { 'price.py': null })
    await ask(repo, 'sync')
    for (let commit = 0; commit < 10; commit++) repo.commit('More')
    expect(await ask(repo, 'gc')).toEqual([])
    expect(await ask(repo, 'status')).toMatchObject({ probes: { L0: 0, L2: 1 } })
  })
})
