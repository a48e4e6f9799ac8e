import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { apply } from '../../src/plugin/index.ts'
import { after, hostFor, sameThread } from '../support/hooks.ts'
import { bash, compaction, prompt, read, turnEnd, writeLog } from '../support/logs.ts'
import { lacksModule, passes } from '../support/outputs.ts'
import { scratchDir, scratchRepo } from '../support/repo.ts'
import { callsIn, live, nextSession, ofKind, turn } from '../support/sessions.ts'
import { allWritten, ask, pathsOf, summaries } from '../support/store.ts'

const FILES = { 'package.json': '{ "scripts": { "build": "" } }', 'a.py': 'a', 'b.py': 'b' }

test('while off, a session makes no store, and the tools say why', async () => {
  const repo = scratchRepo(FILES)
  await ask(repo, 'off')
  const host = hostFor(apply)
  const session = host.open(nextSession({ cwd: repo.root }))
  await session.play(turn([lacksModule(), bash('npm install'), compaction(), bash('npm run build')]))
  expect(await session.callTool('tmem_search', { query: 'build' })).toMatch(/tmem is off/)
  await host.close()
  expect(existsSync(join(repo.commonDir, 'tmem/tmem.db'))).toBe(false)
})

test('the switch takes effect in the middle of a turn, both ways', async () => {
  const repo = scratchRepo(FILES)
  await live(repo, [lacksModule(), bash('npm install'), bash('npm run build')])
  const { change } = callsIn(repo)
  const host = hostFor(apply)
  const session = host.open(nextSession({ cwd: repo.root }))
  await session.play([prompt('Build it')])
  await session.command('off')
  expect(await session.play([change('a.py', 'a', 'zanzibar'), lacksModule(), read('zanzibar.py')])).toEqual([])
  await session.command('on')
  const given = await session.play([lacksModule(), change('b.py', 'b', 'y'), compaction(), passes(), turnEnd()])
  await host.close()
  expect(
    ofKind(
      given.map(({ text }) => text),
      'repair',
    ),
  ).toHaveLength(1)
  expect(summaries(repo).map(pathsOf)).toEqual([[], ['b.py']])
  expect(allWritten(repo)).not.toContain('zanzibar')
})

test('reads between an off and an on that no step saw are not learned', async () => {
  const repo = scratchRepo(FILES)
  const [off, on] = ['off', 'on'].map(state => () => ask(repo, state))
  await live(repo, ['Look around', after(off, read('zanzibar.py', 'zanzibar')), after(on, passes())])
  expect(summaries(repo)).toMatchObject([{ stepCount: 1 }])
})

test('neither a resumed session nor its log brings back what happened while off', async () => {
  const repo = scratchRepo(FILES)
  const { change } = callsIn(repo)
  // The script's clock goes a second an event, so the first turn lies within the time off.
  await ask(repo, 'off')
  repo.write({ '.git/tmem/off-periods': '1790000000000 1790000005000\n' })
  await ask(repo, 'on')
  const options = { id: 'resumed', cwd: repo.root, startedAt: 1_790_000_000_000 }
  const host = hostFor(apply)
  const session = host.open(options, turn(['Rename it to zanzibar', change('a.py', 'a', 'zanzibar')]))
  await session.play(turn(['continue', change('b.py', 'b', 'y')]))
  await host.close()
  await ask(repo, 'capture', writeLog(scratchDir(), options, session.script))
  expect(summaries(repo).map(pathsOf)).toEqual([['b.py']])
  expect(allWritten(repo)).not.toContain('zanzibar')
})

test('a new worker that catches up does not learn the turns that were off', async () => {
  const repo = scratchRepo(FILES)
  const threads = []
  const host = hostFor(apply, { relay: { start: () => threads[threads.push(sameThread()) - 1] } })
  const session = host.open({ id: 'paused', cwd: repo.root, startedAt: 1_790_000_000_000 })
  await ask(repo, 'off')
  await session.play([...turn(['Visit zanzibar', read('a.py')]), ...turn(['Now leave zanzibar by boat', read('b.py')])])
  // By the script's clock, those two turns took ten seconds.
  repo.write({ '.git/tmem/off-periods': '1790000000000 1790000010000\n' })
  await ask(repo, 'on')
  vi.spyOn(process.stderr, 'write').mockReturnValueOnce(true)
  threads[0].emit('exit', 1)
  await session.play(turn([passes()]))
  await host.close()
  expect(summaries(repo)).toHaveLength(1)
  expect(allWritten(repo)).not.toContain('zanzibar')
})
