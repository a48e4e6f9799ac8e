import { rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { sessionNamed } from '../../src/memories/wording.ts'
import { logsIn, runTask, scratchHome } from '../support/host.ts'
import { bash, hintsIn, resultIn } from '../support/model.ts'
import { BROKEN_CART, EDIT, MISSING_RUNNER, PREREQUISITE, SUBSTITUTE, shop } from '../support/shop.ts'
import { ask, summaries } from '../support/store.ts'

test.each([false, true])(
  'each kind of repair is learned in one process and is in the next model request of another (code mode: %s)',
  async codeMode => {
    const repo = shop({ 'src/cart.js': BROKEN_CART })
    const host = { home: scratchHome(), cwd: repo.root, codeMode }
    const first = await runTask({
      ...host,
      task: 'Get the checks to pass',
      steps: [...SUBSTITUTE, ...PREREQUISITE, ...EDIT],
    })
    expect(first).toMatchObject({ status: 0, stderr: '' })
    expect(hintsIn(first.requests.at(-1))).toEqual([])
    const source = basename(dirname(logsIn(host.home)[0]))
    expect(repo.git('status', '--porcelain')).toBe(' M src/cart.js')

    repo.git('checkout', '.')
    rmSync(join(repo.root, 'generated'), { recursive: true })
    const steps = [bash(`${MISSING_RUNNER} test/cart.test.js`), ...EDIT, ...PREREQUISITE]
    const { requests, stderr } = await runTask({ ...host, task: 'Have a look around and tidy up', steps })
    expect(stderr).toBe('')
    expect(hintsIn(requests[0])).toEqual([expect.stringMatching(/^<tmem_env_facts>.*bin\/test.*not `pest/s)])
    expect(hintsIn(requests.at(-1), 'env_facts')).toHaveLength(1)
    expect(requests.map(request => hintsIn(request, 'repair').length)).toEqual([0, 1, 2, 2, 2, 2, 3, 3, 3])
    const [substitute, diff, prerequisite] = hintsIn(requests.at(-1), 'repair')
    expect(substitute).toContain('\nWorked: bin/test test/label.test.js\n')
    expect(diff).toMatch(/src\/cart\.js.*\n- {2}return cart\.rows.*\n\+ {2}return cart\.lines/s)
    expect(prerequisite).toContain('\nRun first: node scripts/generate.js\n')
    for (const hint of [substitute, diff, prerequisite])
      expect(hint).toContain(`Seen in 1 session, last in ${sessionNamed(source)}.`)
    for (const request of requests) expect(request.messages[0]).toEqual(requests[0].messages[0])
    expect(JSON.parse(repo.read('.git/tmem/views/env_facts.json')).facts).toContainEqual(
      expect.objectContaining({ command: 'bin/test' }),
    )

    // Both sessions were seen live, and the second holds hints.
    const before = [await ask(repo, 'status'), await ask(repo, 'list'), repo.read('.git/tmem/views/env_facts.json')]
    for (let round = 0; round < 2; round++) await ask(repo, 'capture', ...logsIn(host.home))
    expect([await ask(repo, 'status'), await ask(repo, 'list'), repo.read('.git/tmem/views/env_facts.json')]).toEqual(
      before,
    )
    expect(before[0]).toMatchObject({ tasks: 2, repairs: 3 })
  },
)

test('a subagent and a background job are told of a repair, and the plugin’s config is heeded', async () => {
  const repo = shop()
  const host = { home: scratchHome(), cwd: repo.root }
  await runTask({ ...host, task: 'Run the tests', steps: SUBSTITUTE })
  const steps = [
    ['subagent', { description: 'Test', prompt: 'Run the label tests', run_in_background: false }],
    SUBSTITUTE[0],
    () => undefined,
    ['bash', { command: `${MISSING_RUNNER} test/cart.test.js`, description: 'Test', run_in_background: true }],
    request => ['job_output', { job_id: /job (\S+)/.exec(resultIn(request))[1], wait: true }],
  ]
  const { requests } = await runTask({
    ...host,
    task: 'Delegate the tests',
    steps,
    config: { hints: { facts: false } },
  })
  expect(hintsIn(requests[2])).toEqual([expect.stringContaining('\nWorked: bin/test test/label.test.js\n')])
  expect(hintsIn(requests.at(-1))).toEqual([expect.stringContaining('\nWorked: bin/test test/label.test.js\n')])
  expect(summaries(repo).map(({ intent }) => intent)).toEqual([
    'Run the tests',
    'Delegate the tests',
    'Run the label tests',
  ])
})
