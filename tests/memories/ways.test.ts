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
    ['a real path, from another job', notFound('python a.py'), bash('python3 -m venv env', 'ok'), 'not `python`'],
    ['a real path, after a search for it', fail('which protoc', ''), bash('/opt/pb/bin/protoc a.proto'), '`/opt/pb/bin/protoc …`, not `protoc`'],
    ['a variable for code of the moment', fail('python -c "print(1)"', "UnicodeEncodeError: 'gbk' codec can't encode character"), bash('PYTHONUTF8=1 python -c "print(2)"', '2'), '`PYTHONUTF8=1 python …`'],
    ['a file of settings, for any script', fail('node a.js', 'Error: DATABASE_URL is not set'), bash('source .env && node b.js', 'ok'), '`source .env && node …` (DATABASE_URL is not set)'],
    ['a variable to take away', fail('gh pr list', 'HTTP 401: Bad credentials'), bash('unset GITHUB_TOKEN && gh pr list', '#1'), '`unset GITHUB_TOKEN && gh pr list`'],
    ['a version manager', fail('bundle exec rspec', 'Your Ruby version is 2.6.10, but your Gemfile specified 3.3.0'), bash('eval "$(rbenv init -)" && bundle exec rspec', '3 examples, 0 failures'), '`eval "$(rbenv init -)" && bundle exec rspec`'],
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

  test('no flag or operand that only one session needed', async () => {
    const flag = [fail('gh pr diff 8 --stat', 'unknown flag: --stat'), bash('gh pr diff 8 --name-only', 'a')]
    const branch = [fail('git diff main', "fatal: ambiguous argument 'main'"), bash('git diff master', 'a')]
    expect(await opening(flag, branch)).toBe('')
    expect(await opening(branch, branch)).toContain('with `master` in place of `main`')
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

  // biome-ignore format: one case a line
  test.each([
    ['ssh box "cd /srv/app && node a.js"', 'bash: line 1: node: command not found', 'ssh box "source ~/.nvm/nvm.sh && cd /srv/app && node b.js"', 'ssh box uptime', '`source ~/.nvm/nvm.sh && cd /srv/app && node …`'],
    ["ssh box <<'E'\npm2 list\nE", '-bash: line 1: pm2: command not found', "ssh box <<'E'\n~/bin/pm2 list\nE", 'ssh -p 22 box uptime', '`~/bin/pm2 list`'],
    ['ssh box "cd /opt/shop && ls"', 'bash: line 1: cd: /opt/shop: No such file or directory', 'ssh box "cd /home/app/shop && ls"', 'ssh app@box ls', '`/home/app/shop` in place of `/opt/shop`'],
    ['docker exec api python a.py', 'OCI runtime exec failed: exec: "python": executable file not found in $PATH', 'docker exec api /app/bin/python b.py', 'docker exec -u app api ls', '`docker exec api /app/bin/python …`'],
    ['docker compose exec web python a.py', "ModuleNotFoundError: No module named 'django'", 'docker compose exec web uv run python a.py', 'docker compose exec -T web ls', '`docker compose exec web uv run python …` ('],
    ['docker exec db psql -U postgres -l', 'psql: error: FATAL:  role "postgres" does not exist', 'docker exec db psql -U shop -l', 'docker exec db sh -c "ls /"', 'with `-U shop` in place of `-U postgres`'],
  ])('is learned from %j', async (wrong, error, right, arrival, told) => {
    const learned = twice([fail(wrong, error), bash(right, 'fine')])
    expect(await factsIn(...learned, [bash(arrival, 'up')])).toMatchObject([{ text: expect.stringContaining(told) }])
  })

  test('adds no privilege that the session has not used', async () => {
    const denied = 'permission denied while trying to connect to the Docker daemon socket at unix:///run/docker.sock'
    const learned = twice([fail("ssh box 'docker ps'", denied), bash("ssh box 'sudo docker ps'", 'NAMES')])
    expect(await replayed(...learned, [bash("ssh box 'uptime'", 'up'), learned[0][0]])).toEqual([])
    expect(await factsIn(...learned, [bash("ssh box 'sudo ls /root'", 'a')])).toHaveLength(1)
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
