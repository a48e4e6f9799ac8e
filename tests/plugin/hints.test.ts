import { expect, test } from 'vitest'
import { tmem } from '../support/cli.ts'
import { runTask, scratchHome } from '../support/host.ts'
import { bash, edit, hintsIn, read } from '../support/model.ts'
import { CART, MISSING_RUNNER, SUBSTITUTE, shop, testOf } from '../support/shop.ts'
import { ask } from '../support/store.ts'

function sessionsIn(repo) {
  const home = scratchHome()
  return async (task, ...steps) => {
    const { status, stderr, requests } = await runTask({ home, cwd: repo.root, task, steps })
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
    return requests
  }
}

test('a change made partly with sed is recalled by its file, and steps down when the function is rewritten', async () => {
  const repo = shop()
  const session = sessionsIn(repo)
  await session(
    'Round totals and shorten labels',
    bash("sed -i 's/sum + line.price/sum + Math.round(line.price)/' src/cart.js"),
    read('src/label.js'),
    edit('src/label.js', "' cents'", "' ct'"),
    bash('bin/test'),
  )
  repo.commit('Round totals')
  expect(repo.read('.git/tmem/views/MEMORIES.md')).toMatch(/\(code unchanged\) .*: src\/cart.js, src\/label.js\n/)

  const [prose] = await session('Round totals and shorten labels')
  expect(hintsIn(prose)).toEqual([expect.stringMatching(/^<tmem_env_facts>/)])
  const [named] = await session('Give discounts in src/cart.js')
  expect(hintsIn(named, 'recall')).toEqual([
    expect.stringMatching(/unchanged since.*src\/cart.js \(total\), src\/label.js \(label\).*bin\/test/s),
  ])

  repo.commit('Rewrite', { 'src/cart.js': CART.replace(/return .*/, 'return Math.sumPrecise(cart.lines)') })
  const [later] = await session('Give discounts in src/cart.js')
  expect(hintsIn(later, 'recall')).toEqual([
    expect.stringContaining('changed since: the body of total in src/cart.js changed'),
  ])
})

test('a partner is named after an edit, and telemetry shows both rates', async () => {
  const repo = shop()
  for (let n = 0; n < 4; n++)
    repo.commit('Change the label', {
      'src/label.js': `${repo.read('src/label.js')}// ${n}\n`,
      'docs/labels.md': `In cents ${n}\n`,
    })
  const session = sessionsIn(repo)
  await session('Run the tests', ...SUBSTITUTE)
  const requests = await session(
    'Shorten the labels',
    read('src/label.js'),
    edit('src/label.js', "' cents'", "' ct'"),
    read('docs/labels.md'),
    edit('docs/labels.md', 'cents', 'ct'),
    bash(`${MISSING_RUNNER} test/label.test.js`),
    request => bash(/^Worked: (.*)/m.exec(hintsIn(request, 'repair')[0])[1]),
  )
  expect(hintsIn(requests[1], 'cochange_hint')).toEqual([])
  expect(hintsIn(requests[2], 'cochange_hint')).toEqual([
    expect.stringContaining('- docs/labels.md (with src/label.js in 4 of its last 4 commits)'),
  ])
  for (const command of ['telemetry', 'status']) {
    expect(tmem([command], { cwd: repo.root }).stdout).toMatch(
      /Repairs that worked.* 100.0% \(1 of 1\).*Partners followed.* 100.0% \(1 of 1\)/s,
    )
  }
  expect((await ask(repo, 'telemetry')).chars).toBe(hintsIn(requests.at(-1)).join('').length)
})

test('a test that was red before is named in a later session, and a new failure beside it is not', async () => {
  const repo = shop({ 'test/refund.test.js': testOf('refunds a cart', 'cart', 'assert.ok(it.refund)') })
  const session = sessionsIn(repo)
  expect(hintsIn((await session('Run the tests', bash('bin/test'))).at(-1))).toEqual([])
  const requests = await session(
    'Change the labels',
    read('src/label.js'),
    edit('src/label.js', "cents + '", "'"),
    bash('bin/test'),
  )
  const [hint, another] = hintsIn(requests.at(-1), 'known_failure')
  expect(hint).toContain('1 of the 2 failures shown also showed before this work:\n- refunds a cart (standing since')
  expect(hint).not.toContain('labels a price')
  expect(another).toBeUndefined()
})
