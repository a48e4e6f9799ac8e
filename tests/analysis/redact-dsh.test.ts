import { expect, test } from 'vitest'
import { runTask, scratchHome } from '../support/host.ts'
import { bash, edit, hintsIn, read } from '../support/model.ts'
import { shop } from '../support/shop.ts'
import { allWritten } from '../support/store.ts'

test('in DSH, a secret that a command was asked for reaches neither the store nor the next handoff', async () => {
  const secret = 'Zq7fake41Wx'
  const repo = shop()
  repo.commit('Add the vault', { 'db-password': `${secret}\n` })
  const options = { home: scratchHome(), cwd: repo.root }
  const steps = [
    bash('cat db-password'),
    ['todo_write', { todos: [{ content: `Rotate ${secret}`, status: 'pending' }] }],
    read('src/cart.js'),
    edit('src/cart.js', 'line.price', 'line.amount'),
    `It now connects with ${secret}.`,
  ]
  await runTask({ ...options, task: 'Sum amounts instead of prices', steps })
  const { requests } = await runTask({ ...options, task: 'continue where we left off' })
  const handoff = hintsIn(requests.at(-1), 'handoff').join()
  expect(handoff).toContain('Rotate [redacted]')
  expect((handoff + allWritten(repo)).includes(secret)).toBe(false)
})
