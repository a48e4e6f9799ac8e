import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect, test } from 'vitest'
import { tmem } from '../support/cli.ts'
import { bash, compaction, turnEnd, writeHomeLog } from '../support/logs.ts'
import { lacksModule } from '../support/outputs.ts'
import { scratchDir, scratchRepo } from '../support/repo.ts'
import { live, nextSession, replayed, turn } from '../support/sessions.ts'

const PACKAGE = { 'package.json': '{ "scripts": { "build": "" } }' }
const INSTALLS = [lacksModule(), bash('cat package.json'), bash('npm install'), bash('npm run build')]
const names = n => [bash(`gh pr diff ${n} --stat`, 'unknown flag: --stat', 1), bash(`gh pr diff ${n} --name-only`, 'a')]

test('init ends with the lessons that were paid for again and the commands that work, and replay with that count', () => {
  const repo = scratchRepo(PACKAGE)
  const options = { cwd: repo.root, home: scratchDir('home') }
  for (const script of [[INSTALLS, names(1)], INSTALLS, [names(2), INSTALLS]])
    writeHomeLog(options.home, nextSession({ cwd: repo.root }), turn(script))
  const count = '2 lessons were paid for more than once: 3 repeats, which cost 7 steps.'
  const ending = [
    count,
    "  6 steps, 2 repeats: Error: Cannot find module 'left-pad'",
    '      mended by: npm install',
    '  1 step, 1 repeat: unknown flag: --stat',
    '      mended by: gh pr diff 2 --name-only',
    'Commands that work here:',
    '  build: npm run build',
    '',
  ]
  for (let round = 0; round < 2; round++)
    expect(tmem(['init'], options).stdout.split('\n').slice(-ending.length)).toEqual(ending)
  expect(tmem(['replay'], options).stdout.trimEnd().split('\n').at(-1)).toBe(count)

  const db = new DatabaseSync(join(repo.commonDir, 'tmem/tmem.db'))
  const { id } = db.prepare("SELECT id FROM repairs WHERE data LIKE '%npm install%'").get()
  db.close()
  tmem(['forget', String(id)], options)
  expect(tmem(['init'], options).stdout).toContain('1 lesson was paid for more than once: 1 repeat, which cost 1 step.')
})

test('replay tells what a live session is told, also within a session and after a compaction', async () => {
  const sessions = [
    [INSTALLS],
    [lacksModule(), compaction(), ...names(1), turnEnd(), 'Now look at the next pull request in the list', ...names(2)],
  ]
  const repo = scratchRepo(PACKAGE)
  let told = []
  for (const script of sessions) told = await live(repo, script)
  const withoutIds = (text: string): string => text.replace(/session-\d+/g, 'session')
  const atFailures = (texts: string[]): string[] =>
    texts.filter(text => /^<tmem_(?:repair|env_facts)/.test(text)).map(withoutIds)
  expect(atFailures(told)).toHaveLength(4)
  expect(atFailures((await replayed(...sessions)).map(({ text }) => text))).toEqual(atFailures(told))
})
