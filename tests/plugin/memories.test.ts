import { expect, test } from 'vitest'
import { openLog } from '../../src/sessions/open.ts'
import { logsIn, runTask, scratchHome } from '../support/host.ts'
import { bash, edit, hintsIn, read, resultIn } from '../support/model.ts'
import { shop } from '../support/shop.ts'
import { ask } from '../support/store.ts'

const FINDING = "src/legacy.js(4,7): error TS2322: Type 'string' is not assignable to type 'FeedId'."
const ERROR = "TypeError: Cannot read properties of undefined (reading 'currency_code')"
const REASON = 'Guest carts have no currency until checkout, because the locale is only known then.'

test('a wrong path, an old diagnostic, a note and a reason all reach the model of a later process', async () => {
  const repo = shop({
    'bin/typecheck': `#!/bin/sh\necho "${FINDING}"\nexit 2\n`,
    '.lintrc.yaml': 'a: 1\n',
    'src/legacy.js': '',
  })
  const host = { home: scratchHome(), cwd: repo.root }
  const learning = [read('.lintrc.yml'), read('.lintrc.yaml'), bash('bin/typecheck'), REASON]
  expect(await runTask({ ...host, task: `Why do guests get \`${ERROR}\`?`, steps: learning })).toMatchObject({
    status: 0,
    stderr: '',
  })
  await ask(repo, 'note', 'add', 'Labels are shown on receipts', '--path', 'src/label.*')

  const steps = [
    read('.lintrc.yml'),
    read('src/label.js'),
    edit('src/label.js', "' cents'", "' ct'"),
    bash('bin/typecheck'),
    ['tmem_search', { query: 'why is there no currency in guest carts' }],
  ]
  const { requests, stderr } = await runTask({
    ...host,
    task: `This is in the logs:\n${ERROR}\n    at total (cart.js:3:1)`,
    steps,
  })
  expect(stderr).toBe('')
  expect(hintsIn(requests[0], 'recall')).toEqual([expect.stringContaining(REASON)])
  expect(hintsIn(requests[1], 'repair')).toEqual([expect.stringContaining('What was then used: .lintrc.yaml')])
  expect(requests.map(request => hintsIn(request, 'note').length)).toEqual([0, 0, 1, 1, 1, 1])
  expect(hintsIn(requests[4], 'known_failure')).toEqual([expect.stringMatching(/src\/legacy\.js.*TS2322/)])
  expect(resultIn(requests[5])).toContain(REASON)
})

test('partners are judged after all the calls of a reply, and its log shows where the reply ends', async () => {
  const repo = shop()
  const files = ['a.txt', 'b.txt', 'c.txt']
  for (let n = 0; n < 5; n++) repo.commit('Change', Object.fromEntries(files.map(file => [file, `v${n}\n`])))
  await ask(repo, 'sync')
  const host = { home: scratchHome(), cwd: repo.root }
  const both = { calls: ['a.txt', 'b.txt'].map(file => bash(`sed -i s/v/w/ ${file}`)) }
  const { requests } = await runTask({ ...host, task: 'Bump the versions', steps: [both] })
  const hints = hintsIn(requests.at(-1), 'cochange_hint')
  expect(hints.map(hint => hint.match(/^- \S+/gm))).toEqual([['- c.txt']])
  const { items } = await openLog(logsIn(host.home)[0])
  const steps = (await Array.fromAsync(items)).filter(item => item.type === 'step')
  expect(steps.map(step => !!step.joinsReply)).toEqual([false, true])
})
