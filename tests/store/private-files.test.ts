import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { bash, call, compaction, edit, read, says, write } from '../support/logs.ts'
import { fails, passes } from '../support/outputs.ts'
import { scratchDir, scratchRepo, writeFiles } from '../support/repo.ts'
import { callsIn, live, logOf } from '../support/sessions.ts'
import { allWritten, ask, stored, summaries } from '../support/store.ts'

const SETTING = "DB = ('admin', 'marzipan')\n"
const FILES = { '.gitignore': 'local_*.py\nconf/\n!local_ok.py\nnode_modules/\n', 'shop/cart.py': 'rows\n' }

const OUTSIDE = scratchDir()
writeFiles(OUTSIDE, { 'db.py': SETTING })

/** The path that the agent uses, the files that lie there, and a link. */
const PRIVATE = [
  ['an ignored file', 'local_settings.py', { 'local_settings.py': SETTING }, []],
  ['a file in an ignored folder', 'conf/数据 库.py', { 'conf/数据 库.py': SETTING }, []],
  ['a file that info/exclude hides', 'mine.py', { '.git/info/exclude': 'mine.py\n', 'mine.py': SETTING }, []],
  ['a link to .env', 'settings.py', { '.env': SETTING }, ['.env', 'settings.py']],
  ['a link to an ignored folder', 'etc/db.py', { 'conf/db.py': SETTING }, ['conf', 'etc']],
  ['a link out of the repository', 'settings.py', {}, [join(OUTSIDE, 'db.py'), 'settings.py']],
]

const leaksOf = repo => allWritten(repo).match(/.{0,80}(?:marzipan|nougat|praline)/g) ?? []

describe.each(['live', 'in capture'])('%s', how => {
  test.each(PRIVATE)('nothing in %s is stored', async (_name, path, files, [target, link]) => {
    const repo = scratchRepo(FILES)
    repo.write(files)
    if (link) symlinkSync(target, join(repo.root, link))
    const { change, run } = callsIn(repo)
    const script = [
      read(path, SETTING),
      fails({ file: path }),
      change(path, 'marzipan', 'nougat'),
      passes(),
      run(`sed -i --follow-symlinks s/nougat/praline/ '${path}'`),
      change('shop/cart.py', 'rows', 'pistachio'),
      passes(),
    ]
    if (how === 'live') await live(repo, [...script, compaction()])
    else await ask(repo, 'capture', logOf(script, { cwd: repo.root }))
    await ask(repo, 'report')
    expect(leaksOf(repo)).toEqual([])
    expect(summaries(repo)[0].diff).toContain('+pistachio')
  })
})

test('a tracked file is kept although a pattern matches it, and so is one that a later pattern takes back', async () => {
  const repo = scratchRepo({ 'local_tracked.py': 'a\n' })
  repo.commit('Ignore', { ...FILES, 'local_ok.py': 'a\n' })
  const { change } = callsIn(repo)
  await live(repo, [change('local_tracked.py', 'a', 'almond'), change('local_ok.py', 'a', 'walnut'), passes()])
  expect(summaries(repo)[0].diff).toMatch(/almond.*walnut/s)
})

test('a compacted step that shows an ignored file is not kept, however it was read', async () => {
  const repo = scratchRepo(FILES)
  repo.write({ 'conf/db.py': SETTING, 'node_modules/lib/run.js': '' })
  const { run } = callsIn(repo)
  await live(repo, [
    run('cd conf && grep -h DB db.py'),
    run('cat conf/*'),
    run('grep -rn DB . --exclude-dir=.git'),
    call('grep', { pattern: 'DB' }, `Found 1 match\n\nconf/db.py\nLine 1: ${SETTING}`),
    bash('node node_modules/lib/run.js conf', 'node_modules/lib/run.js:1\nRangeError: pistachio', 1),
    compaction(),
  ])
  expect(leaksOf(repo)).toEqual([])
  expect(stored(repo, 'compacted_steps').filter(step => step.output.includes('pistachio'))).toHaveLength(1)
})

test('text that is written elsewhere and moved onto an ignored file is not stored', async () => {
  const repo = scratchRepo(FILES)
  const { create, run } = callsIn(repo)
  await live(repo, [fails(), create('settings.new', SETTING), run('mv settings.new local_settings.py'), passes()])
  expect(leaksOf(repo)).toEqual([])
})

/** What is stored of a log in which an edit mends the work. */
async function captured(...script) {
  const repo = scratchRepo({ ...FILES, '.gitignore': 'local*\n.env\n' })
  await ask(repo, 'capture', logOf(script, { cwd: repo.root }))
  return repo
}

test.each([
  ['source .env && pytest', '.env: line 3: marzipan: command not found', '.env: line 3: …: command not found'],
  [
    'pytest',
    `Traceback (most recent call last):\n  File "local_db.py", line 1, in <module>\nNameError: name 'marzipan' is not defined`,
    "NameError: name '…' is not defined",
  ],
  ['npx tsc', "local.ts(1,7): error TS2304: Cannot find name 'marzipan'.", "Cannot find name '…'"],
  ['npm test', 'SyntaxError: local.json: Unexpected token, "{marzipan}" is not valid JSON', 'local.json: Unexpected'],
])('an error of `%s` in a private file keeps only the tool’s words', async (command, output, kept) => {
  const failure = bash(command, output, 1)
  const repo = await captured(failure, edit('shop/cart.py', 'rows', 'lines'), passes(command), failure)
  expect(leaksOf(repo)).toEqual([])
  expect(JSON.stringify(summaries(repo))).toContain(kept)
})

test('a value from a file of secrets goes from commands and from the agent’s words, and a setting stays', async () => {
  const repo = await captured(
    read('.env', 'SMTP_LOGIN=marzipan41\nREGION=eu-west-1\n'),
    fails(),
    bash('npm run seed marzipan41', 'created'),
    passes(),
    says('I signed in to eu-west-1 with marzipan41.'),
  )
  expect(leaksOf(repo)).toEqual([])
  expect(summaries(repo)[0].conclusion).toBe('I signed in to eu-west-1 with [redacted].')
})

test('a scratch file that is copied onto a private one is not stored', async () => {
  expect(leaksOf(await captured(fails(), write('db.tmp', SETTING), bash('cp db.tmp .env'), passes()))).toEqual([])
})
