import { expect, test } from 'vitest'
import { runTask, scratchHome } from '../support/host.ts'
import { bash, edit, hintsIn, read } from '../support/model.ts'
import { shop } from '../support/shop.ts'
import { summaries } from '../support/store.ts'

test('a new session in DSH is handed the last one’s unfinished work, and nothing once it is finished', async () => {
  const repo = shop()
  const home = scratchHome()
  const session = async (task, ...steps) => {
    const { status, stderr, requests } = await runTask({ home, cwd: repo.root, task, steps })
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
    return hintsIn(requests.at(-1), 'handoff')
  }
  const todo = status => ['todo_write', { todos: [{ content: 'Move the tests to amounts', status }] }]
  const closing = 'The total reads `amount`, since the supplier’s feed has no prices.'
  await session(
    'Sum amounts instead of prices',
    todo('pending'),
    read('src/cart.js'),
    edit('src/cart.js', 'line.price', 'line.amount'),
    bash('bin/test test/label.test.js'),
    bash('bin/test test/cart.test.js'),
    closing,
  )
  expect(summaries(repo)).toMatchObject([{ conclusion: closing, branch: 'main', worktree: repo.root }])

  const [handoff, ...others] = await session(
    'continue where we left off',
    bash("sed -i 's/price/amount/' test/cart.test.js && bin/test"),
    todo('completed'),
    bash('git commit -qam "Sum amounts"'),
  )
  expect(others).toEqual([])
  for (const part of [
    'Sum amounts instead of prices',
    'not committed: src/cart.js',
    'Red: `bin/test test/cart.test.js`',
    'Green: `bin/test test/label.test.js`',
    "Open todos, in the agent's words: Move the tests to amounts",
    closing,
  ])
    expect(handoff).toContain(part)
  expect(summaries(repo)[1]).toMatchObject({ intent: 'Sum amounts', commits: [{ subject: 'Sum amounts' }] })

  expect(await session('Add a discount')).toEqual([])
})
