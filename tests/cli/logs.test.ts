import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { tmem } from '../support/cli.ts'
import { bash, edit, read, writeHomeLog } from '../support/logs.ts'
import { fails, lacksModule, mend, passes } from '../support/outputs.ts'
import { scratchDir, scratchRepo, writeFiles } from '../support/repo.ts'
import { logOf, nextSession, turn } from '../support/sessions.ts'
import { ask } from '../support/store.ts'

const MENDING = ['Fix the cart total', bash('ls'), fails(), read('shop/cart.py'), mend, passes()]
const json = (args, options) => JSON.parse(tmem([...args, '--json'], options).stdout)

function fileOf(name, content) {
  const path = join(scratchDir(), name)
  writeFileSync(path, content)
  return path
}

test('summarize and replay need no repository, and write nothing', () => {
  const cwd = scratchDir()
  const [log, again] = [logOf(MENDING, { id: 'first' }), logOf(MENDING)]
  expect(tmem(['summarize', log], { cwd }).stdout).toBe(
    [
      '## Fix the cart total',
      '- **Date:** 2026-09-21',
      '- **Read:** `shop/cart.py`',
      '- **Edit:** `shop/cart.py`',
      "- **Repair:** `pytest tests/test_cart.py → AttributeError: 'Cart' object has no attribute 'rows'`, fixed by editing `shop/cart.py`",
      '- **Verify:** `pytest tests/test_cart.py`',
      '- It ended with no closing message',
      '- Session first, 4 of 5 steps kept\n',
    ].join('\n'),
  )
  const steps = ['repair', 'read', 'edit', 'verify'].map((role, i) => ({ n: i + 2, role }))
  expect(json(['summarize', log], { cwd })).toMatchObject([
    { log, sessionId: 'first', intent: MENDING[0], steps, changedFiles: ['shop/cart.py'] },
  ])
  expect(json(['replay', log, again], { cwd })).toMatchObject([
    { log: again, n: 1, kind: 'facts' },
    { log: again, n: 2, kind: 'repair', files: ['shop/cart.py'] },
  ])
  expect(tmem(['replay', log, again], { cwd }).stdout).toContain('step 2: repair (the agent took 3 steps to its fix)')
  expect(readdirSync(cwd)).toEqual([])
})

test('evaluate scores the kept steps beside the baseline and the labels', () => {
  const log = logOf(MENDING, { id: 'labelled' })
  const labels = fileOf(
    'labels.json',
    `\uFEFF${JSON.stringify({ 'labelled/session.v4.jsonl': { read: [1, 3], repair: [2], edit: [4], verify: [5] } })}`,
  )
  expect(json(['evaluate', log, '--labels', labels])).toMatchObject({
    stepsBefore: 5,
    stepsAfter: 4,
    repairs: 1,
    labels: {
      tmem: { precision: 1, recall: 0.8, meanSteps: 4 },
      baseline: { recall: 0.4, meanSteps: 2 },
      labels: { f1: 1, meanSteps: 5 },
    },
  })
})

test('evaluate finds the labelled logs, and does not guess between two', () => {
  const [cwd, text] = [scratchDir(), readFileSync(logOf(MENDING), 'utf8')]
  const args = ['evaluate', '--labels', 'labels.json']
  writeFiles(cwd, { 'labels.json': '{ "run/session.v4.jsonl": { "edit": [4] } }', 'old/run/session.v4.jsonl': text })
  expect(json(args, { cwd })).toMatchObject({ labels: { logs: 1, tmem: { recall: 1 } } })
  writeFiles(cwd, { 'new/run/session.v4.jsonl': text })
  expect(tmem(args, { cwd })).toMatchObject({ status: 1, stderr: expect.stringMatching(/fits both .*new.* and .*old/) })
})

test('capture takes the newest session, or with --all every one of this repository', async () => {
  const [repo, home] = [scratchRepo({ 'a.py': '' }), scratchDir()]
  for (const cwd of [repo.root, join(repo.root, 'web'), scratchRepo().root, repo.root])
    writeHomeLog(home, nextSession({ cwd, zstd: true }), turn([passes()]))
  const options = { cwd: repo.root, home }
  expect(json(['capture', '--agent', 'dsh'], options)).toMatchObject({ logs: 1, tasks: 1 })
  expect(tmem(['capture', '--all'], options)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('Read 3 of 3 logs'),
  })
  expect(await ask(repo, 'status')).toMatchObject({ tasks: 3 })
})

test('a fork, two generations of a log and a second capture count each step once', async () => {
  const [repo, home] = [scratchRepo({ 'a.py': '' }), scratchDir()]
  const script = turn([lacksModule(), bash('npm install'), bash('npm run build')])
  const source = nextSession({ cwd: repo.root })
  const seedLength = readFileSync(writeHomeLog(home, { ...source, format: 0 }, script), 'utf8').split('\n').length - 2
  writeHomeLog(home, { ...source, format: 4 }, script)
  writeHomeLog(home, nextSession({ cwd: repo.root, format: 0, header: { seedLength } }), [
    ...script,
    ...turn(['Now edit a.py', edit('a.py', 'a', 'b')]),
  ])
  for (let round = 0; round < 2; round++) tmem(['capture', '--all'], { cwd: repo.root, home })
  expect(await ask(repo, 'status')).toMatchObject({ tasks: 2, repairs: 1 })
  expect(await ask(repo, 'fact', 'list', '--all')).toMatchObject([{ sessions: 1 }])
})

describe('bad input gets one line and a non-zero exit', () => {
  const whole = () => readFileSync(logOf(MENDING), 'utf8')
  test.each([
    ['a missing log', () => join(scratchDir(), 'gone.jsonl'), /gone\.jsonl.*not exist/],
    ['a foreign log', () => fileOf('notes.jsonl', '{"hello":1}\n'), /notes\.jsonl is n/],
    ['a damaged log', () => fileOf('cut.jsonl', whole().replace('"tool/call"', '"tool/call')), /cut\.jsonl.*line 4/],
    ['a newer format', () => fileOf('new.jsonl', whole().replace('"version":4', '"version":5')), /format 5.*Upgrade/],
  ])('%s, while the other logs are read', async (_name, make, cause) => {
    const repo = scratchRepo()
    for (const command of ['capture', 'summarize', 'replay']) {
      const { status, stdout, stderr } = tmem([command, make(), logOf(MENDING)], { cwd: repo.root })
      expect({ status, lines: stderr.trimEnd().split('\n') }).toEqual({
        status: 1,
        lines: [expect.stringMatching(cause)],
      })
      expect(stdout).toMatch(/1 log|Fix the cart total/)
    }
    expect(await ask(repo, 'status')).toMatchObject({ tasks: 1 })
  })

  test.each([
    [['capture', '--fast'], "unknown option '--fast'"],
    [['capture', '--agent', 'other'], 'Allowed choices are dsh'],
    [['capture'], 'No DSH session of'],
    [['statsu'], 'Did you mean status?'],
    [['inspect', 'abc'], 'Nothing has an id that starts with "abc"'],
    [['related'], 'either files or --staged'],
    [['fact', 'add', 'rm -rf build'], 'never offers'],
    [['fact', 'add', 'PASSWORD=Tr0ub4dorXq91 make test'], 'secret'],
    [['report', '--out', 'no/such/folder.html'], 'cannot be written'],
    [['evaluate', '--labels', 'none.json'], 'cannot be read as labels'],
  ])('%j', (args, cause) => {
    const { status, stderr } = tmem(args, { cwd: scratchRepo().root })
    expect({ status, lines: stderr.trimEnd().split('\n') }).toEqual({
      status: 1,
      lines: [expect.stringContaining(cause)],
    })
  })

  test('a folder that is no repository', () => {
    expect(tmem(['status'])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^tmem: .* is not in a Git repository.*\n$/),
    })
  })
})
