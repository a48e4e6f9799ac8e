import { expect, test } from 'vitest'
import { runCommand } from '../../src/cli/program.ts'
import { bash, call, edit, says } from '../support/logs.ts'
import { scratchRepo } from '../support/repo.ts'
import { logOf } from '../support/sessions.ts'
import { ask } from '../support/store.ts'

async function described({ root }, ...args) {
  const lines = []
  const io = { cwd: root, out: line => lines.push(line), note() {}, fail: expect.fail }
  await runCommand(['summarize', ...args], io)
  return lines.join('\n')
}

test('a description leaves out each value that the branch does not show, and keeps those that it does', async () => {
  const repo = scratchRepo({ 'src/mail.js': 'export const retries = 1\n', 'bin/test': '#!/bin/sh\n' })
  repo.git('switch', '-qc', 'work')
  repo.commit('Retry the mail', { 'src/mail.js': 'export const retries = relay9Limit\n' })
  const script = [
    'Retry the mail, the relay takes Zq7fake41Wx',
    edit('src/mail.js', '= 1', '= relay9Limit'),
    bash('bin/test src/mail.js marmalade', '1 passed'),
    bash('pytest --relay praline', "E   LoginError: smtp.corp.example refused 'nougat'\n1 failed in 0.1s", 1),
    call('todo_write', { todos: [{ content: 'Ask ada@corp.example', status: 'pending' }] }, 'Updated todo list.'),
    says('Retries in `src/mail.js` now follow relay9Limit, up to 3 times. I tried it with `quince` on 10.0.0.7.'),
  ]
  await ask(repo, 'capture', logOf(script, { cwd: repo.root, startedAt: Date.now() }))

  const text = await described(repo, '--branch')
  expect(text).toContain('### Retry the mail, the relay takes […]')
  expect(text).toContain(
    'Retries in `src/mail.js` now follow relay9Limit, up to 3 times. I tried it with `[…]` on […].',
  )
  expect(text).toContain('`bin/test src/mail.js […]` passed')
  expect(text).toContain('stands for a value that the repository does not show')
  const json = await described(repo, '--branch', '--json')
  expect(text + json).not.toMatch(/Zq7fake41Wx|marmalade|praline|nougat|quince|corp|10\.0/)

  repo.git('switch', '-q', 'main')
  expect(await described(repo, '--branch', 'work')).toBe(text)
})
