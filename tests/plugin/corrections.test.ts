import { expect, test } from 'vitest'
import { runTask, scratchHome } from '../support/host.ts'
import { bash, hintsIn, resultIn } from '../support/model.ts'
import { shop } from '../support/shop.ts'
import { ask } from '../support/store.ts'

test('a correction to a Git command is learned in one process, and quoted in the next', async () => {
  const repo = shop()
  const host = { home: scratchHome(), cwd: repo.root }
  const steps = [bash('git log -1 --names-only'), bash('git log -1 --name-only')]
  const first = await runTask({ ...host, task: 'Which files did the last commit touch?', steps })
  expect(hintsIn(first.requests.at(-1), 'repair')).toEqual([])

  const follow = request => bash(`${/Worked: (git .*)\n/.exec(hintsIn(request, 'repair')[0])[1]} src`)
  const { requests, stderr } = await runTask({
    ...host,
    task: 'Show the history of the source folder',
    steps: [bash('git log --names-only src 2>&1 | head -20'), follow],
  })
  expect(stderr).toBe('')
  expect(hintsIn(requests[1], 'repair')).toEqual([
    expect.stringContaining('\nFailed: git log -1 --names-only\nWorked: git log -1 --name-only\n'),
  ])
  expect(resultIn(requests[2])).toContain('src/cart.js')
  expect(await ask(repo, 'telemetry')).toMatchObject({ turnGreen: { rate: 1, known: 1 } })
})
