import { expect, onTestFinished, test, vi } from 'vitest'
import { scratchHome } from '../support/host.ts'
import { scratchRepo } from '../support/repo.ts'
import { ask } from '../support/store.ts'
import { startWeb } from '../support/web.ts'

test('a session that starts with /goal gets the facts', async () => {
  const repo = scratchRepo({ 'bin/test': '#!/bin/sh\n' })
  await ask(repo, 'fact', 'add', 'bin/test')
  const web = await startWeb({ home: scratchHome(), cwd: repo.root })
  onTestFinished(() => web.stop())
  const sessionId = await web.newSession()
  expect(await web.command(sessionId, '/goal Round the tax')).toMatchObject({ kind: 'success' })

  const history = async () => JSON.stringify(await web.call('session.history', { sessionId, maxMessages: 1000 }))
  await vi.waitFor(async () => expect(await history()).toMatch(/<tmem_env_facts>[^<]*bin\/test/), 30_000)
})
