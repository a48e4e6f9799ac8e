import { describe, expect, test } from 'vitest'
import { bash } from '../support/logs.ts'
import { scratchRepo } from '../support/repo.ts'
import { live, ofKind, replayed } from '../support/sessions.ts'

const fail = (command, output) => bash(command, output, 1)
const PASSED = '3 passed in 0.21s'
const DOWN = 'Error: connect ECONNREFUSED 127.0.0.1:5432'
const NO_TABLE = 'E   sqlite3.OperationalError: no such table: accounts'
/** All that a session hears, at its start and at the failure, after two others went the same way. */
const heard = async script => (await replayed(script, script, [script[0]])).map(({ text }) => text).join('\n')

test.each([
  'DB_HOST=prod-db.example.com',
  'DATABASE_URL=postgres://app@10.2.0.7/shop',
  'TARGET=warehouse',
  'AWS_PROFILE=billing',
])('%s is no repair for a local connection, and no fact', async setting => {
  expect(await heard([fail('pytest', DOWN), bash(`${setting} pytest`, PASSED)])).not.toContain(setting.split('=')[1])
})

test('another port of this machine is one', async () => {
  expect(await heard([fail('pytest', DOWN), bash('DB_PORT=5433 pytest', PASSED)])).toContain('DB_PORT=5433 pytest')
})

test.each([
  'npm run migrate:staging',
  'RAILS_ENV=production bin/rails db:migrate',
  'alembic downgrade -1',
  'bin/rails db:migrate:redo',
  'npm config set strict-ssl false',
  'git config http.sslVerify false',
  'npm config set registry https://npm.example.org',
  'pip install --extra-index-url https://pypi.example.org/simple tables',
])('%s is never given as a set-up', async command => {
  const taught = one => [fail('pytest', NO_TABLE), bash(one, 'done'), bash('pytest', PASSED)]
  expect(await heard(taught(command))).not.toContain(command)
  expect(await heard(taught('make tables'))).toContain('make tables')
})

test('a copy of the settings is given only where it overwrites nothing', async () => {
  const repo = scratchRepo({ '.env.example': 'REGION=\n', '.gitignore': '.env\n' })
  const unset = fail('pytest', 'E   RuntimeError: REGION is not set\n1 error in 0.1s')
  await live(repo, [unset, bash('cp .env.example .env'), bash('pytest', PASSED)])
  expect(ofKind(await live(repo, [unset]), 'repair')).toHaveLength(1)
  repo.write({ '.env': 'TOKEN=mine\n' })
  expect((await live(repo, [unset])).join()).not.toContain('cp ')
})

describe('a correction', () => {
  const REFUSED = 'fatal: the request was turned down by the repository'

  test.each([
    ['git push', 'git push --force'],
    ['git push', 'git push origin HEAD:main'],
    ['git commit -m x', 'git commit -m x --no-verify'],
    ['git push -f', 'cd api && git push -f'],
    ['rm -rf build', 'cd api && rm -rf build'],
    ['rm -rf build', 'rm -rf build src'],
    ['npm publish --dry-run', 'npm publish'],
    ['make install', 'sudo make install'],
    ['cat a | sh', 'cat b | sh'],
    ['gh api repos/a/b/issues -f title=x', 'gh api repos/a/b/merges -f title=x'],
  ])('of %j is not %j', async (failed, worked) => {
    expect(await heard([fail(failed, REFUSED), bash(worked, 'done')])).toBe('')
  })

  test('may keep what the agent meant to do', async () => {
    expect(await heard([fail('git push', REFUSED), bash('git push --atomic', 'done')])).toContain('with `--atomic`')
  })
})
