import { describe, expect, test } from 'vitest'
import { bash, compaction, read } from '../support/logs.ts'
import { notFound, passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { callsIn, live, ofKind, replayed } from '../support/sessions.ts'

const HELLO = ['Say hello to the team']
const fail = (command, output) => bash(command, output, 1)
const twice = script => [script, script]
const factsIn = async (...scripts) => (await replayed(...scripts)).filter(({ kind }) => kind === 'facts')
const opening = async (...scripts) => (await factsIn(...scripts, HELLO)).map(({ text }) => text).join('')

describe('a session starts with', () => {
  // biome-ignore format: one case a line
  test.each([
    ['a real path', notFound('protoc a.proto'), bash('tools/bin/protoc a.proto'), '`tools/bin/protoc …`, not `protoc` (command not found)'],
    ['a variable', fail('bin/report q1', 'Error: REGION must be set'), bash('REGION=eu bin/report q1', 'done'), '`REGION=eu bin/report …` (REGION must be set)'],
    ['a wrapper', notFound('rails routes'), bash('bundle exec rails routes', '/cart'), '`bundle exec rails routes`'],
    ['a folder', fail('alembic heads', "FAILED: No config file 'alembic.ini' found"), bash('cd api && alembic heads', 'a1'), '`alembic heads` in api'],
    ['a flag', fail('npm install', 'npm error ERESOLVE unable to resolve dependency tree'), bash('npm install --legacy-peer-deps', 'added 3 packages'), 'with `--legacy-peer-deps`'],
    ['a habit of the shell', fail('grep -r a --include=*.ts .', 'zsh:1: no matches found: --include=*.ts'), bash("grep -r a --include='*.ts' .", 'a'), 'The shell is zsh. Quote a pattern'],
  ])('%s', async (_name, failure, success, told) => {
    expect(await opening(...twice([failure, success]))).toContain(told)
  })

  test('the way that cost the most steps first', async () => {
    const cheap = [notFound('protoc a.proto'), bash('tools/protoc a.proto')]
    const dear = [notFound('rails routes'), bash('which rails'), read('Gemfile'), bash('bundle exec rails routes', '/')]
    expect(await opening(dear, dear, cheap, cheap)).toMatch(/rails.*protoc/s)
  })

  test('no flag that only one session needed, and no other operand', async () => {
    const flag = [fail('gh pr diff 8 --stat', 'unknown flag: --stat'), bash('gh pr diff 8 --name-only', 'a')]
    const branch = [fail('git diff main', "fatal: ambiguous argument 'main'"), bash('git diff master', 'a')]
    expect(await opening(flag, branch, branch)).toBe('')
  })
})

describe('a way', () => {
  const WRAPPED = [notFound('rails routes'), bash('bundle exec rails routes', '/cart')]

  test('is dropped once the plain command has worked, but not for one slip', async () => {
    expect(await opening(...twice(WRAPPED), [bash('rails routes', '/cart')])).toBe('')
    expect(await opening(...twice(WRAPPED), [notFound('bundle exec rails routes')])).toContain('bundle exec rails')
  })

  test('is told again after a compaction', async () => {
    expect(await factsIn(...twice(WRAPPED), [bash('ls'), compaction(), bash('ls')])).toHaveLength(2)
  })

  test('of another machine waits until the session has reached it', async () => {
    const there = command => `ssh build-box '${command}'`
    const learned = twice([
      bash(there('kamal details'), 'bash: kamal: command not found', 127),
      bash(there('/opt/gems/bin/kamal details'), 'up'),
    ])
    expect(await opening(...learned)).toBe('')
    expect(await factsIn(...learned, [bash("ssh other-box 'uptime'", 'up')])).toEqual([])
    expect(await factsIn(...learned, [bash('ls'), bash(there('uptime'), 'up')])).toMatchObject([
      { n: 2, text: expect.stringContaining('/opt/gems/bin/kamal') },
    ])
  })

  test('adds no privilege that the session has not used', async () => {
    const denied = 'permission denied while trying to connect to the Docker daemon socket at unix:///run/docker.sock'
    const learned = twice([fail("ssh box 'docker ps'", denied), bash("ssh box 'sudo docker ps'", 'NAMES')])
    expect(await replayed(...learned, [bash("ssh box 'uptime'", 'up'), learned[0][0]])).toEqual([])
  })
})

test('the set-up is one recipe, in its order, whatever the order in which it was learned', async () => {
  const needs = (error, command) => [fail('npm test', error), bash(command, 'done'), passes('npm test')]
  const pieces = [
    needs('Error: connect ECONNREFUSED 127.0.0.1:6379', 'docker compose up -d cache'),
    needs("Error: Cannot find module './gen/client.js'", 'npm run generate'),
    needs("Error: Cannot find module 'left-pad'", 'npm install'),
  ]
  const repo = scratchRepo({ 'package.json': '{ "scripts": { "test": "", "generate": "" } }' })
  for (const script of pieces) await live(repo, script)
  expect((await live(repo, HELLO))[0]).toContain(
    'needed `npm install`, then `npm run generate`, then `docker compose up -d cache`.',
  )
})

test('a failure that names an ignored file gets the command that was seen to write it', async () => {
  const repo = scratchRepo({ '.gitignore': 'rates.json\n', 'bin/tables': 'echo {} > rates.json\n' })
  await live(repo, [callsIn(repo).run('sh bin/tables')])
  repo.git('clean', '-fX')
  const failure = fail('node app.js', "Error: ENOENT: no such file or directory, open 'rates.json'")
  expect(ofKind(await live(repo, [failure]), 'repair')).toEqual([
    expect.stringMatching(/Git ignores rates\.json.*: sh bin\/tables\n/),
  ])
})
