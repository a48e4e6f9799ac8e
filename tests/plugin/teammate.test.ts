import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tmem } from '../support/cli.ts'
import { PROJECT, runTask, scratchHome } from '../support/host.ts'
import { bash, edit, hintsIn, read } from '../support/model.ts'
import { PREREQUISITE, shop } from '../support/shop.ts'
import { cloneOf, sharedText } from '../team/support.ts'

/** A server on a socket in the tree. It ends after its first client, or by itself. */
const SERVER = `import { createServer } from 'node:net'
const server = createServer(socket => socket.end(() => server.close())).listen('orders.sock')
setTimeout(() => server.close(), 20_000).unref()
`
const FILES = {
  '.gitignore': 'generated/\n*.sock\n*.state\n',
  'scripts/server.js': SERVER,
  'bin/orders':
    '#!/bin/sh\nnode scripts/server.js >/dev/null 2>&1 &\necho $! > "orders-$$.state"\nuntil [ -S orders.sock ]; do sleep 0.05; done\n',
  'test/orders.test.js': `import { once } from 'node:events'
import { connect } from 'node:net'
import { test } from 'node:test'
test('reaches the orders', () => once(connect('orders.sock').resume(), 'close'))
`,
  'bin/lint': `#!/bin/sh\nexec ${join(PROJECT, 'node_modules/.bin/biome')} lint --only=suspicious/noConsole --error-on-warnings src\n`,
  'src/log.js': 'export const audit = text => process.stderr.write(text)\n',
}
const [BUILD] = PREREQUISITE
const TEST = bash('bin/test test/orders.test.js')
const LINT = bash('bin/lint')

test("a teammate's fresh clone is helped with a generator, a service and a lint rule", async () => {
  const repo = shop(FILES)
  // As in most sessions, the code that the rule fires on is never committed.
  repo.write({
    'src/refund.js': "import { audit } from './log.js'\nexport const refund = id => console.log(id, 'marmalade')\n",
  })
  const mend = [LINT, read('src/refund.js'), edit('src/refund.js', "console.log(id, 'marmalade')", 'audit(id)'), LINT]
  const steps = [...PREREQUISITE, TEST, bash('bin/orders start'), TEST, ...mend]
  expect(await runTask({ home: scratchHome(), cwd: repo.root, task: 'Get the checks to pass', steps })).toMatchObject({
    status: 0,
    stderr: '',
  })
  repo.commit('Audit refunds')
  const { stdout } = tmem(['share', '--yes'], { cwd: repo.root })
  expect(stdout).not.toContain('Withheld')
  expect(sharedText(repo)).not.toContain('marmalade')
  repo.commit('Share')

  const clone = cloneOf(repo)
  clone.write({ 'src/cancel.js': 'export const cancel = id => console.log(id)\n' })
  const { requests } = await runTask({
    home: scratchHome(),
    cwd: clone.root,
    task: 'Look it over',
    steps: [BUILD, TEST, LINT],
  })
  expect(hintsIn(requests[0], 'env_facts').join()).toMatch(
    /not set up yet.*`node scripts\/generate.js`, then `bin\/orders start`/,
  )
  expect(hintsIn(requests.at(-1), 'repair')).toEqual(
    [
      'Run first: node scripts/generate.js\n',
      'Run first: bin/orders start\n',
      '+export const refund = id => audit(id)\n',
    ].map(text => expect.stringContaining(text)),
  )
})
