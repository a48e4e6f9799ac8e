import { expect, test } from 'vitest'
import { runTask, scratchHome } from '../support/host.ts'
import { bash, hintsIn, resultIn } from '../support/model.ts'
import { shop } from '../support/shop.ts'
import { ask } from '../support/store.ts'

const REPORT = `if (!process.argv.includes('--offline')) {
  console.error('Error: the rate feed has no credentials on this machine')
  process.exit(1)
}
console.log('Total: 12')
`

test('a way that two sessions paid for is told to a third, and to its subagent, before any failure', async () => {
  const repo = shop({ 'scripts/report.js': REPORT })
  const host = { home: scratchHome(), cwd: repo.root }
  const steps = [bash('node scripts/report.js'), bash('node scripts/report.js --offline')]
  for (const task of ['What is the total?', 'Compare the sum with last month']) {
    const { requests } = await runTask({ ...host, task, steps })
    expect(hintsIn(requests[0], 'env_facts')).toEqual([])
  }

  const follow = request =>
    bash(/`(node \S+) …` with `(\S+)`/.exec(hintsIn(request, 'env_facts')[0]).slice(1).join(' '))
  const delegate = ['subagent', { description: 'Look', prompt: 'List the scripts', run_in_background: false }]
  const { requests, stderr } = await runTask({
    ...host,
    task: 'Give me the figure for the board',
    steps: [follow, delegate, () => undefined],
  })
  expect(stderr).toBe('')
  expect(hintsIn(requests[0], 'env_facts')).toEqual([expect.stringContaining('has no credentials')])
  expect(resultIn(requests[1])).toContain('Total: 12')
  expect(hintsIn(requests[2], 'env_facts')).toEqual([expect.stringContaining('--offline')])
  expect(hintsIn(requests.at(-1), 'repair')).toEqual([])
  expect(await ask(repo, 'lessons')).toMatchObject([{ kind: 'way', sessions: 2, told: { before: 1, after: 0.5 } }])
})
