import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { apply } from '../../src/plugin/index.ts'
import { hostFor } from '../support/hooks.ts'
import { bash, edit, read, turnEnd, writeLog } from '../support/logs.ts'
import { fails, lacksModule, mend, notFound, passes } from '../support/outputs.ts'
import { scratchDir, scratchRepo } from '../support/repo.ts'
import { callsIn, live, logOf, nextSession, turn } from '../support/sessions.ts'
import { ask, stored } from '../support/store.ts'

const RUNS = { seed: 7, numRuns: 25 }
const FILES = ['shop/cart.py', 'shop/tax.py', 'shop/label.py']
const project = () =>
  scratchRepo(Object.fromEntries(FILES.map(file => [file, 'def total(cart):\n    return version_0\n'])))

const INTENTS = [
  'Round the cart total',
  'Round the cart total again',
  'Round cart totals for refunds again',
  'Translate the labels',
]
const CALLS = [
  fails(),
  passes(),
  passes('bin/test'),
  notFound('pytest'),
  lacksModule(),
  bash('npm install'),
  bash('npm run build'),
  read(FILES[0]),
  bash('ls'),
]
const anyTask = fc
  .tuple(fc.constantFrom(...INTENTS), fc.array(fc.constantFrom(...CALLS), { maxLength: 4 }), fc.subarray(FILES))
  .map(([intent, calls, files]) => [
    intent,
    ...calls,
    ...files.map(file => edit(file, 'version_0', 'version_1')),
    passes(),
  ])

/** All that people and scripts can see of a memory. */
function viewsOf(repo) {
  const traces = readdirSync(join(repo.root, '.git/tmem/views/traces')).map(name => `traces/${name}`)
  return Object.fromEntries(
    ['MEMORIES.md', 'env_facts.json', ...traces].map(name => [name, repo.read(`.git/tmem/views/${name}`)]),
  )
}

async function captured(...batches) {
  const repo = project()
  for (const logs of batches) await ask(repo, 'capture', ...logs)
  return { views: viewsOf(repo), tasks: (await ask(repo, 'status')).tasks }
}

test('capture twice equals capture once', async () => {
  const holds = async tasks => {
    const logs = tasks.map(task => logOf(task))
    expect(await captured(logs, logs)).toEqual(await captured(logs))
  }
  await fc.assert(fc.asyncProperty(fc.array(anyTask, { minLength: 1, maxLength: 4 }), holds), RUNS)
})

test('the order of merging does not matter', async () => {
  const holds = async placed => {
    const logs = placed.map(([task, place]) => ({ log: logOf(task), place }))
    const oneByOne = logs.toSorted((a, b) => a.place - b.place).map(({ log }) => [log])
    expect(await captured(...oneByOne)).toEqual(await captured(logs.map(({ log }) => log)))
  }
  await fc.assert(fc.asyncProperty(fc.array(fc.tuple(anyTask, fc.nat(9)), { minLength: 3, maxLength: 6 }), holds), RUNS)
})

test('live equals capture of the same log', async () => {
  const line = fc.oneof(
    fc.constantFrom(...CALLS, 'go on'),
    fc.constantFrom(...FILES).map(file => ({ file })),
  )
  const holds = async (lines, format) => {
    const repo = project()
    const versions = Object.fromEntries(FILES.map(file => [file, 0]))
    const version = (file, step) => `    return version_${versions[file] + step}`
    const script = lines.flatMap(line => {
      if (!line.file) return line === 'go on' ? [turnEnd(), line] : line
      versions[line.file]++
      return callsIn(repo).change(line.file, version(line.file, -1), version(line.file, 0))
    })
    const options = nextSession({ cwd: repo.root, format })
    const host = hostFor(apply)
    const session = host.open(options)
    await session.play(turn([...script, passes()]))
    await host.close()

    const copy = scratchRepo(Object.fromEntries(FILES.map(file => [file, repo.read(file)])))
    await ask(copy, 'capture', writeLog(scratchDir(), options, session.script))
    // Live, the diff is the net change; from a log it is the edits one after another. Only Git knows the branch.
    const lessonsOf = repo => [
      stored(repo, 'summaries').map(summary => ({ ...summary, diff: '', branch: '' })),
      ...['playbooks', 'repairs', 'facts'].map(table => stored(repo, table)),
    ]
    expect(lessonsOf(copy)).toEqual(lessonsOf(repo))
  }
  await fc.assert(fc.asyncProperty(fc.array(line, { maxLength: 12, size: 'max' }), fc.constantFrom(0, 4), holds), RUNS)
})

test('the same repair, or the same files and intent, strengthens one trace, and unlike tasks stay apart', async () => {
  const repo = project()
  const both = FILES.slice(1).map(file => edit(file, 'a', 'b'))
  const scripts = [
    ['Fix the cart total', fails(), mend, passes()],
    ['CI is red on main', fails(), mend, passes()],
    ['Bump the tax rate to 20', ...both, passes()],
    ['Bump the tax rate to 21', ...both, passes()],
    ['Translate the labels', ...both, passes()],
  ]
  await ask(repo, 'capture', ...scripts.map((script, i) => logOf(script, { id: `s${i}` })))
  const traces = (await ask(repo, 'list')).map(({ id }) => JSON.parse(repo.read(`.git/tmem/views/traces/${id}.json`)))
  expect(traces).toMatchObject([
    { merge_count: 1, source_sessions: ['s4'], confidence: 2 / 3 },
    { merge_count: 2, source_sessions: ['s2', 's3'], confidence: 3 / 4 },
    { merge_count: 2, source_sessions: ['s0', 's1'] },
  ])
})

test('the views that each turn leaves are those that a sync writes', async () => {
  const repo = project()
  const { change } = callsIn(repo)
  for (const intent of [...INTENTS, ...INTENTS]) {
    await live(repo, [intent, ...FILES.slice(1).map(file => change(file, 'def total', '# Note\ndef total')), passes()])
  }
  const views = viewsOf(repo)
  await ask(repo, 'sync')
  expect(viewsOf(repo)).toEqual(views)
  expect(views['MEMORIES.md']).toContain('×2 Change ')
})
