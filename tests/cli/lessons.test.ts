import { expect, test } from 'vitest'
import { tmem } from '../support/cli.ts'
import { bash, compaction, turnEnd, writeHomeLog } from '../support/logs.ts'
import { lacksModule, notFound } from '../support/outputs.ts'
import { scratchDir, scratchRepo } from '../support/repo.ts'
import { live, nextSession, replayed, turn } from '../support/sessions.ts'

const PACKAGE = { 'package.json': '{ "scripts": { "build": "" } }' }
const INSTALLS = [lacksModule(), bash('cat package.json'), bash('npm install'), bash('npm run build')]
const ONCE = [notFound('rubocop app'), bash('bundle exec rubocop app')]
const names = n => [bash(`gh pr diff ${n} --stat`, 'unknown flag: --stat', 1), bash(`gh pr diff ${n} --name-only`, 'a')]

function paidAgain(files = {}) {
  const repo = scratchRepo({ ...PACKAGE, ...files })
  const options = { cwd: repo.root, home: scratchDir('home') }
  for (const script of [[INSTALLS, names(1)], INSTALLS, [names(2), INSTALLS, ONCE]])
    writeHomeLog(options.home, nextSession({ cwd: repo.root }), turn(script))
  return { repo, run: (...args) => tmem(args, options) }
}

test('lessons lists what was paid for again, most steps first, and init and replay end with its top', () => {
  const { run } = paidAgain()
  const endings = [run('init').stdout, run('init').stdout, run('replay').stdout]
  const [first, second, ...rest] = JSON.parse(run('lessons', '--json').stdout)
  expect([first, second, rest]).toMatchObject([
    { kind: 'setup', sessions: 3, steps: 9, fix: { text: 'npm install' } },
    { kind: 'way', sessions: 2, steps: 2, fix: { text: 'gh pr diff 2 --name-only' } },
    [],
  ])
  for (const text of [...endings, run('lessons').stdout]) expect(text).toMatch(/npm install.*--name-only/s)
  expect(run('lessons', '--all').stdout).toContain('bundle exec')

  run('forget', first.id)
  run('init')
  expect(JSON.parse(run('lessons', '--json').stdout)).toMatchObject([{ id: second.id }])
})

test('lessons --markdown gives lines for AGENTS.md, and none that the file has', () => {
  const { repo, run } = paidAgain()
  run('init')
  const lines = run('lessons', '--markdown').stdout
  expect(lines).toMatch(/^- Run `npm install` where `npm run build` fails/)
  repo.commit('Tell agents', { 'AGENTS.md': lines })
  expect(run('lessons', '--markdown').stdout.trim()).toBe('')
  expect(repo.git('status', '--porcelain')).toBe('')
})

test('replay tells what a live session is told, also within a session and after a compaction', async () => {
  const sessions = [
    [INSTALLS],
    [lacksModule(), compaction(), ...names(1), turnEnd(), 'Now look at the next pull request in the list', ...names(2)],
  ]
  const repo = scratchRepo({ ...PACKAGE, 'node_modules/left-pad/index.js': '' })
  let told = []
  for (const script of sessions) told = await live(repo, script)
  const withoutIds = (text: string): string => text.replace(/session \d+/g, 'session')
  const atFailures = (texts: string[]): string[] =>
    texts.filter(text => /^<tmem_(?:repair|env_facts)/.test(text)).map(withoutIds)
  expect(atFailures(told)).toHaveLength(4)
  expect(atFailures((await replayed(...sessions)).map(({ text }) => text))).toEqual(atFailures(told))
})
