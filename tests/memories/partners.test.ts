import { expect, test } from 'vitest'
import { bash, read } from '../support/logs.ts'
import { passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { callsIn, live, ofKind } from '../support/sessions.ts'
import { ask } from '../support/store.ts'

async function withHabit(...files) {
  const repo = scratchRepo({ 'alone.txt': '' })
  for (let n = 0; n < 5; n++) repo.commit('Change', Object.fromEntries(files.map(file => [file, `v${n}\n`])))
  await ask(repo, 'sync')
  const { run, change } = callsIn(repo)
  const told = async (...script) => ofKind(await live(repo, script), 'cochange')
  return { repo, run, told, touch: file => change(file, 'v', 'vv') }
}

test('an edit, also through the shell, names up to three untouched partners, each once', async () => {
  const { run, told, touch } = await withHabit('a.js', 'b.js', 'c.js', 'd.js', '说明 文档.md')
  const hints = await told(run('sed -i s/v/w/ a.js'), touch('a.js'), touch('b.js'), touch('c.js'))
  const named = hints.map(hint => Array.from(hint.matchAll(/^- (.*) \(with/gm), ([, path]) => path))
  expect(named[0]).toHaveLength(3)
  expect(named.flat().sort()).toEqual([...new Set(named.flat())].sort())
  expect(named.flat()).toContain('说明 文档.md')
  expect(named.flat()).not.toContain('a.js')
  expect(hints[0]).toContain('with a.js in 5 of its last 5 commits')
})

test('a pair that keeps being ignored goes quiet, also if it is read, and an unseen outcome stays unknown', async () => {
  const { repo, told, touch } = await withHabit('a.js', 'b.js')
  await told(touch('a.js'))
  expect((await ask(repo, 'telemetry')).adoption).toEqual({ rate: null, good: 0, known: 0, unknown: 1 })
  await told(touch('a.js'), touch('b.js'))
  repo.git('checkout', '.')
  const counts = []
  for (let i = 0; i < 4; i++) {
    const hints = await live(repo, [touch('a.js'), read('b.js')], { startedAt: Date.now() })
    counts.push(ofKind(hints, 'cochange').length)
  }
  expect(counts).toEqual([1, 1, 1, 0])
  expect((await ask(repo, 'telemetry')).adoption).toEqual({ rate: 0.25, good: 1, known: 4, unknown: 1 })
  expect(
    repo
      .read('.git/tmem/views/telemetry.jsonl')
      .trim()
      .split('\n')
      .map(line => JSON.parse(line)),
  ).toContainEqual(
    expect.objectContaining({
      kind: 'cochange',
      chars: expect.any(Number),
      outcomes: [{ memory: 'a.js → b.js', outcome: 'adopted' }],
    }),
  )
})

test.each([
  ['ignored', false, []],
  ['followed', true, ['docs.md']],
])('where other partners were %s, a weak pair is told accordingly, and a sure one still', async (_, follows, weak) => {
  const { repo, touch } = await withHabit('a.js', 'b.js', 'c.js', 'd.js')
  for (let n = 0; n < 2; n++) repo.commit('Change', { 'src/weak.js': `v${n}`, 'docs.md': `v${n}` })
  for (let n = 0; n < 9; n++) repo.commit('Change', { 'sure.js': `v${n}`, 'sure.md': `v${n}` })
  const partners = async () =>
    Object.values(await ask(repo, 'related', 'src/weak.js', 'sure.js'))
      .flat()
      .map(({ path }) => path)
  expect(await partners()).toEqual(['docs.md', 'sure.md'])
  const after = follows ? ['b.js', 'c.js', 'd.js'].map(touch) : [bash('make')]
  await live(repo, [touch('a.js'), ...after], { startedAt: Date.now() })
  expect(await partners()).toEqual([...weak, 'sure.md'])
})

test('counts are those of Git’s log, large commits too', async () => {
  const { repo, told, touch } = await withHabit('a.js', 'b.js')
  const sweep = n => Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`0/${i}.txt`, `${n}`]))
  repo.commit('Sweep', { ...sweep(1), 'a.js': 'v6' })
  repo.commit('Sweep', { ...sweep(2), 'a.js': 'v7', 'b.js': 'v7' })
  repo.commit('Sweep', { ...sweep(3), 'a.js': 'v8' })
  await ask(repo, 'sync')
  // Now they come from the cache.
  repo.commit('Other', { 'alone.txt': 'x' })
  const evidence = '6 of its last 8 commits'
  expect(await ask(repo, 'related', 'a.js')).toMatchObject({ 'a.js': [{ path: 'b.js', support: 6, evidence }] })
  expect(await told(touch('a.js'))).toEqual([expect.stringContaining(evidence)])
})

test('tasks make partners where the history has none', async () => {
  const repo = scratchRepo({ 'a.js': 'v', 'b.js': 'v' })
  const { change } = callsIn(repo)
  for (const intent of ['Add refunds', 'Round totals', 'Translate labels'])
    await live(repo, [intent, change('a.js', 'v', 'vv'), change('b.js', 'v', 'vv'), passes()])
  expect(await ask(repo, 'related', 'a.js')).toMatchObject({ 'a.js': [{ path: 'b.js', support: 3 }] })
})

test('related lists partners, none for a lone file, and what a staged change leaves out', async () => {
  const { repo } = await withHabit('a.js', 'b.js', 'c.js')
  const paths = answer =>
    Object.entries(answer).map(([file, partners]) => [file, ...partners.map(({ path }) => path).sort()])
  expect(paths(await ask(repo, 'related', './a.js', 'alone.txt'))).toEqual([['./a.js', 'b.js', 'c.js'], ['alone.txt']])
  repo.write({ 'a.js': '', 'b.js': '' })
  repo.git('add', '.')
  expect(paths(await ask(repo, 'related', '--staged'))).toEqual([
    ['a.js', 'c.js'],
    ['b.js', 'c.js'],
  ])
})

test('a test that is written first is not told of its source, and a source is told of its test', async () => {
  const { told, touch } = await withHabit('cart.js', 'cart.test.js')
  expect(await told(touch('cart.test.js'))).toEqual([])
  expect(await told(touch('cart.js'))).toEqual([expect.stringContaining('- cart.test.js')])
})

test.each([
  ['.changeset/', n => `.changeset/change-${n}.md`],
  ['db/migrations/', n => `db/migrations/2026_${n}/up.sql`],
])('%s is a partner where it gains a file with each change', async (folder, nameOf) => {
  const repo = scratchRepo({ 'src/a.js': 'v', 'README.md': '' })
  for (let n = 0; n < 6; n++)
    repo.commit('Change', { 'src/a.js': `v${n}`, [nameOf(n)]: `${n}`, [`src/new-${n}.js`]: `n${n}` })
  await ask(repo, 'sync')
  const { change, create } = callsIn(repo)
  const told = async (...script) => ofKind(await live(repo, script), 'cochange')
  const [hint] = await told(change('src/a.js', 'v', 'vv'))
  expect(hint.match(/^- .*/gm)).toEqual([`- a new file in ${folder} (with src/a.js in 6 of its last 6 commits)`])
  expect(await told(create(nameOf(9), 'x'), change('src/a.js', 'v', 'vv'))).toEqual([])
})

test.each(['Tests/ShopTests/CartSpec.swift', 'src/androidTest/CartIT.kt', 'cypress/cart.cy.ts'])(
  '%s, written first, is not told of its source',
  async file => {
    const { told, touch } = await withHabit(file, 'src/cart')
    expect(await told(touch(file))).toEqual([])
    expect(await told(touch('src/cart'))).toHaveLength(1)
  },
)
