import { expect, onTestFinished, test } from 'vitest'
import { runCommand } from '../../src/cli/program.ts'
import { apply } from '../../src/plugin/index.ts'
import { hostFor } from '../support/hooks.ts'
import { bash, compaction, says, turnEnd } from '../support/logs.ts'
import { passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { callsIn, live, nextSession } from '../support/sessions.ts'
import { ask, stored, summaries } from '../support/store.ts'

function shop() {
  const repo = scratchRepo({ 'a.js': 'v', 'b.js': 'v' })
  const host = hostFor(apply)
  const session = host.open(nextSession({ cwd: repo.root }))
  onTestFinished(() => host.close())
  const printed = async (...args) => {
    const lines = []
    await runCommand(args, { cwd: repo.root, out: line => lines.push(line), note() {}, fail() {} })
    return lines.join('\n')
  }
  return {
    ...callsIn(repo),
    repo,
    printed,
    search: args => session.callTool('tmem_search', args),
    expand: (id, more = {}) => session.callTool('tmem_expand', { id, ...more }),
  }
}

test('a task that is marked as wrong reaches the model by no route, and a person with its mark', async () => {
  const { repo, change, search, expand, printed } = shop()
  const work = word => [
    change('a.js', 'v', `v${word}`),
    change('b.js', 'v', 'vv'),
    passes(),
    says(`It is the ${word} driver.`),
  ]
  await live(repo, ['Speed up the label printer', ...work('walrus')])
  await live(repo, [
    'Speed up the label printer',
    ...work('walrus2'),
    turnEnd(),
    'What does VAT stand for?',
    says('A tax.'),
  ])
  const [oldest, { id, sessionId }] = summaries(repo)
  const told = async () =>
    Promise.all([
      ...[{ query: 'label printer' }, { query: id }, { query: sessionId }, { file: 'a.js' }, {}].map(search),
      ...[id, oldest.id, sessionId].map(one => expand(one)),
      expand(id, { view: 'diff' }),
    ])
  for (const answer of await told()) expect(answer).toMatch(/walrus|label printer/)
  await ask(repo, 'wrong', id)
  for (const answer of await told()) expect(answer).not.toMatch(/walrus|label printer/)
  expect(await expand(sessionId)).toContain('A tax.')
  for (const args of [['lookup', 'printer'], ['why', 'a.js'], ['list'], ['inspect', id], ['inspect', sessionId]])
    expect(await printed(...args)).toContain('marked as wrong')
  await ask(repo, 'wrong', oldest.id, '--undo')
  expect(await search({ query: 'label printer' })).toContain('walrus2')
})

test('a note that is marked as wrong is not told, nor is the prompt that made it', async () => {
  const { repo, search, expand, printed } = shop()
  await live(repo, ['remember: the walrus driver is slow', says('Noted.')])
  const [{ id }] = stored(repo, 'notes')
  expect(await search({ query: 'walrus' })).toContain(id)
  await ask(repo, 'wrong', id)
  for (const answer of [search({ query: 'walrus' }), search({}), expand(id), expand(summaries(repo)[0].id)])
    expect(await answer).not.toContain('walrus')
  expect(await printed('inspect', id)).toMatch(/marked as wrong.*walrus/s)
})

test('the compacted steps of a task that is marked as wrong are not told', async () => {
  const { repo, search, expand } = shop()
  await live(repo, [
    'Audit the ledger',
    bash('node audit.js', 'The walrus account is short'),
    compaction(),
    says('Done.'),
  ])
  const [[step], [task]] = [stored(repo, 'compacted_steps'), summaries(repo)]
  const told = () =>
    Promise.all([
      search({ query: 'walrus account' }),
      search({ query: step.id }),
      expand(step.id),
      expand(task.id, { view: 'raw' }),
    ])
  for (const answer of await told()) expect(answer).toContain('walrus')
  for (const { id } of [task, step]) {
    await ask(repo, 'wrong', id)
    for (const answer of await told()) expect(answer).not.toContain('walrus')
    await ask(repo, 'wrong', id, '--undo')
  }
})

test('a search for an error shows its fix, until that is marked as wrong', async () => {
  const { repo, change, search, expand } = shop()
  repo.commit('Scripts', { 'package.json': '{"scripts":{"test":"x","generate":"y"}}' })
  const query = "Error: Cannot find module './generated/prices.js'"
  await live(repo, [
    'Tidy the cart',
    change('a.js', 'v', 'vv'),
    bash('npm test', query, 1),
    bash('npm run generate'),
    bash('npm test', '5 passed'),
  ])
  const answer = await search({ query })
  expect(answer).toContain('npm run generate')
  const [, id] = /^\[(\w+)\]/.exec(answer)
  await ask(repo, 'wrong', id)
  for (const answer of [search({ query }), expand(id), expand(summaries(repo)[0].id)])
    expect(await answer).not.toContain('npm run generate')
})

test('a task opens with its whole request, also where it only says to go on', async () => {
  const { repo, change, expand, printed } = shop()
  const request = `Show a currency sign on receipts.\n${'The tills print on a narrow roll. '.repeat(200)}\nRefunds get <no> sign.`
  await live(repo, [request, change('a.js', 'v', 'vv')])
  await live(repo, ['continue', change('a.js', 'v', 'vv'), says('Receipts have it.')])
  for (const { id, sessionId } of summaries(repo)) {
    expect(await printed('inspect', id)).toContain('> Refunds get <no> sign.')
    const pages = await Promise.all([1, 2, 3].map(page => expand(id, { page })))
    expect(pages.join('')).toMatch(/> Show a currency sign.*> Refunds get <no> sign/s)
    expect(await expand(sessionId)).toContain('Session')
  }
})

test('with no query the open work comes first, and a file has all its tasks', async () => {
  const { repo, change, search } = shop()
  for (let n = 0; n < 12; n++) await live(repo, [`Raise limit number ${n}`, change('b.js', 'v', 'vv'), says('Done.')])
  repo.git('commit', '-qam', 'Limits')
  await live(repo, ['Show a currency sign. Refunds get none.', change('a.js', 'v', 'vv'), says('A start is made.')])
  await live(repo, ['What does VAT stand for?', says('A tax.')])
  expect(await search({})).toMatch(/^\[\w+\] .*\n- Still open.*1 file not committed\n.*Refunds get none[\s\S]*VAT/)
  expect(await search({ file: 'b.js' })).toMatch(/number 11.*number 8.*8 older tasks changed it/s)
  expect(await ask(repo, 'why', 'b.js')).toHaveLength(12)
})
