/** DSH 0.2 does not install here, so these give its payloads to the hooks, and its events to a log. */

import { afterEach, describe, expect, test, vi } from 'vitest'
import { apply } from '../../src/plugin/index.ts'
import { hostFor, sameThread } from '../support/hooks.ts'
import { bash, call, edit, hint, injected, prompt, says, turnEnd, writeHomeLog } from '../support/logs.ts'
import { lacksModule, passes } from '../support/outputs.ts'
import { scratchDir, scratchRepo } from '../support/repo.ts'
import { callsIn, lessonOf, lessonsIn, live, logOf, nextSession, ofKind, replayed, turn } from '../support/sessions.ts'
import { pathsOf, summaries } from '../support/store.ts'

afterEach(() => {
  vi.unstubAllEnvs()
  vi.restoreAllMocks()
})

const LESSON = [lacksModule(), bash('npm install'), bash('npm run build')]

async function taught() {
  const repo = scratchRepo({ 'package.json': '{ "scripts": { "build": "" } }', 'a.py': 'a', 'b.py': 'b' })
  await live(repo, LESSON)
  return repo
}

describe('a job', () => {
  const begins = command =>
    call('bash', { command, description: 'Run' }, '[still running after 60000ms; moved to background job j1]', {
      value: { kind: 'promoted', jobId: 'j1' },
    })
  const ends = (code, rest) =>
    injected(
      { kind: 'tool-jobs' },
      `background job j1 (bash: it) finished [status: completed, exit code: ${code}]. ${rest}`,
    )
  const fails = ends(1, `Output:\n${lacksModule().value.stdout.text}`)

  test.each([
    ['in the turn', [begins('npm run build'), bash('ls'), fails]],
    ['that wakes a new turn', [begins('npm run build'), bash('ls'), says('It is building.'), turnEnd(), fails]],
  ])('that fails in a notice %s gets its hint with that notice, live and from a log', async (_, script) => {
    const repo = await taught()
    expect(ofKind(await live(repo, script), 'repair')).toEqual([expect.stringContaining('npm install')])
    expect(summaries(repo).at(-1).stepCount).toBe(3)
    expect((await replayed(LESSON, script)).filter(({ kind }) => kind === 'repair')).toMatchObject([{ n: 2 }])
  })

  const [first, second] = [edit('a.py', 'a', 'x'), edit('b.py', 'b', 'y')]
  const [start, silently] = [begins('npx tsc'), ends(0, 'No new output.')]
  const collected = call('job_output', { job_id: 'j1' }, '(no new output)\n[status: completed, exit code: 0]')

  test.each([
    ['before it', true, [first, start, silently]],
    ['after its notice', false, [first, start, silently, second]],
    ['while it ran', false, [first, start, second, silently]],
    ['before it was collected', false, [first, start, ends(0, 'Read its output with job_output.'), second, collected]],
    ['after a notice that nobody followed up', false, [first, start, ends(0, 'Read it.'), second]],
  ])('that passes verifies an edit made %s: %s', async (_, verified, script) => {
    const expected = { verified, checks: [{ command: 'npx tsc', state: verified ? 'green' : 'stale' }] }
    const repo = scratchRepo({ 'a.py': 'a', 'b.py': 'b' })
    const { change } = callsIn(repo)
    const onDisk = new Map([
      [first, change('a.py', 'a', 'x')],
      [second, change('b.py', 'b', 'y')],
    ])
    await live(
      repo,
      script.map(line => onDisk.get(line) ?? line),
    )
    expect(summaries(repo)).toMatchObject([expected])
    expect((await lessonOf(...script)).summary).toMatchObject(expected)
  })
})

describe('a message between agents', () => {
  const from = (sender, ...texts) =>
    injected({ kind: 'agent-message', senderSessionId: sender }, `Agent ${sender} sent a message: `, ...texts)

  test('is a subagent’s task, without the host’s words around it', async () => {
    const repo = scratchRepo({ 'a.py': 'a' })
    const host = hostFor(apply)
    const session = host.open(nextSession({ cwd: repo.root, header: { origin: 'subagent', parentSession: 'main' } }))
    await session.play([from('main', 'Find the slow query', 'Report back when done.'), passes(), turnEnd()])
    await session.play([from('main', 'Audit the invoice templates for broken links'), passes(), turnEnd()])
    await host.close()
    expect(summaries(repo)).toMatchObject([
      { intent: 'Find the slow query', prompt: 'Find the slow query' },
      { intent: 'Audit the invoice templates for broken links' },
    ])
  })

  test('is a report to its parent', async () => {
    const settled = injected({ kind: 'subagent-settled' }, 'Agent scout has finished.')
    const script = ['Why is it slow?', passes(), from('scout', 'The orders lack an index.'), settled]
    const repo = scratchRepo({})
    await live(repo, script)
    const expected = [{ intent: 'Why is it slow?', reports: ['The orders lack an index.'] }]
    expect(summaries(repo)).toMatchObject(expected)
    expect((await lessonsIn(logOf(script))).map(({ summary }) => summary)).toMatchObject(expected)
  })
})

describe('where a session hands out no history', () => {
  test('a resumed one is known from its log', async () => {
    const [repo, home] = [await taught(), scratchDir()]
    const [facts] = await live(repo, ['Hello there, how are things?'])
    const options = nextSession({ cwd: repo.root, hasHistory: false, zstd: true })
    const earlier = [prompt('Rename both letters'), hint(facts), edit('a.py', 'a', 'x'), turnEnd()]
    writeHomeLog(home, options, earlier)
    vi.stubEnv('DSH_HOME', home)
    const host = hostFor(apply)
    const given = await host.open(options, earlier).play(turn(['continue', callsIn(repo).change('b.py', 'b', 'y')]))
    await host.close()
    expect(given).toEqual([])
    expect(summaries(repo).at(-1)).toMatchObject({ intent: 'Rename both letters', stepCount: 2 })
  })

  test('a fork with no log is still learned from', async () => {
    const repo = scratchRepo({ 'a.py': 'a' })
    vi.stubEnv('DSH_HOME', scratchDir())
    const host = hostFor(apply)
    const options = nextSession({ cwd: repo.root, hasHistory: false, header: { isSeeded: true } })
    const session = host.open(options, turn(['Copied', passes()]))
    await session.play(turn(['Rename the letter', callsIn(repo).change('a.py', 'a', 'x'), says('It is x now.')]))
    await host.close()
    expect(summaries(repo)).toMatchObject([{ intent: 'Rename the letter', stepCount: 1, conclusion: 'It is x now.' }])
  })

  test('a worker that dies loses no step', async () => {
    const [repo, threads] = [scratchRepo({ 'a.py': 'a', 'b.py': 'b' }), []]
    vi.spyOn(process.stderr, 'write').mockReturnValue(true)
    const host = hostFor(apply, { relay: { start: () => threads[threads.push(sameThread()) - 1] } })
    const session = host.open(nextSession({ cwd: repo.root, hasHistory: false }))
    const { change } = callsIn(repo)
    await session.play([prompt('Rename both letters'), change('a.py', 'a', 'x')])
    threads[0].emit('exit', 1)
    await session.play([change('b.py', 'b', 'y'), turnEnd()])
    await host.close()
    expect(summaries(repo).map(pathsOf)).toEqual([['a.py', 'b.py']])
  })
})
