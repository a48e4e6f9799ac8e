import { describe, expect, test } from 'vitest'
import { bash, call, event, eventsOf, turnEnd } from '../support/logs.ts'
import { normaliseLive, stepsOf } from './support.ts'

const exited = code => ({ status: 'exited', code })
const unfinished = reason => ({ status: 'unfinished', reason })
const oneShot = (text, result?, args = {}) =>
  call('bash', { command: 'make', description: 'Build', ...args }, text, result)
const SPILL = '\n\n(Omitted 90 bytes. Full formatted result stored at: /tmp/out.txt. Read it there.)'

describe('a one-shot command', () => {
  test.each([
    ['(no output)', '', exited(0)],
    ['out\n[stderr]\nerr\n[exit code: 2]', 'out\nerr', exited(2)],
    [`head\ntail\n[exit code: 1]${SPILL}`, 'head\ntail', exited(1)],
    ['out\n[output truncated; full output: (unavailable)]\n[stderr]\nerr', 'out\nerr', exited(0)],
    ['slow\n[timed out after 50ms]', 'slow', unfinished('timeout')],
    ['slow\n[timed out after 50ms]\n[killed by signal: SIGTERM]', 'slow', unfinished('timeout')],
    ['(no output)\n[killed by signal: SIGKILL]', '', unfinished('killed')],
    ['x\n[exit code: null]', 'x', unfinished('killed')],
    ['x\n[stopped: by the user]\n[exit code: 130]', 'x', unfinished('killed')],
    [
      'no\n[sandbox: file access denied under read-only mode]\n[sandbox: escalation available now]\n[exit code: 1]',
      'no',
      unfinished('denied'),
    ],
  ])('loses the markers of %j', (text, output, end) => {
    expect(stepsOf([oneShot(text)])).toMatchObject([{ kind: 'shell', persistent: false, output, end }])
  })

  test.each([
    '[exit code: 1]\n',
    'a\n[exit code: 0]',
    'see [exit code: 1]',
    '[exit code: 1]\nok',
    'started background job 7',
  ])('passed though it printed %j', output =>
    expect(stepsOf([oneShot(output)])).toMatchObject([{ output, end: exited(0) }]),
  )

  test('that printed an exact marker passed, by its live value or by its job record', () => {
    const passed = [{ output: 'a\n[exit code: 1]', end: exited(0) }]
    const session = eventsOf({}, [bash('printf', 'a\n[exit code: 1]')])
    expect(normaliseLive(session)).toMatchObject(passed)
    const data = { jobId: 'j', toolCall: { callId: 'call-1' }, status: 'completed', detail: 'exit code: 0' }
    const events = session.events.toSpliced(-1, 0, { type: 'job/settled', data })
    expect(normaliseLive({ ...session, events, hooks: new Map() })).toMatchObject(passed)
  })

  test.each([
    [undefined, 'not-run'],
    ['ABORTED', 'killed'],
    ['TOOL_TIMEOUT', 'timeout'],
    ['APPROVAL_REJECTED', 'denied'],
  ])('is unfinished after the error %s', (code, reason) => {
    const script = [oneShot('Error: no', { isError: true, error: code && { code } })]
    expect(stepsOf(script)).toMatchObject([{ end: unfinished(reason) }])
    expect(normaliseLive(eventsOf({}, script))).toEqual(stepsOf(script))
  })

  test('starts in its workdir, by the rules of the session’s machine', () => {
    const moved = event('working-directory/change', { cwd: '/srv/other' })
    expect(stepsOf([moved, oneShot('', {}, { workdir: 'web' })])[0].cwd).toBe('/srv/other/web')
    const pwsh = call('pwsh', { command: 'dir', description: 'List', workdir: '../b' })
    expect(stepsOf([pwsh], { cwd: 'C:\\w\\a' })).toMatchObject([{ dialect: 'pwsh', cwd: 'C:\\w\\b' }])
  })
})

test.each([
  ['ok', 'ok', exited(0)],
  ['bad\n[exit code: 3]', 'bad', exited(3)],
  ['a\n[exit code: 3]\n[Command finished with exit code 0]', 'a\n[exit code: 3]', exited(0)],
  ['long<response clipped><NOTE>Only a part.</NOTE>\n[exit code: 1]', 'long', exited(1)],
  ['part\n[Command timed out or OOM]', 'part', unfinished('timeout')],
  [
    'Your command timed out after 9 seconds:\npart\nThe persistent bash shell was reset.',
    'part',
    unfinished('timeout'),
  ],
  ['bye\n[shell exited: code 9]\nThe persistent bash shell was reset.', 'bye', exited(9)],
  ['[shell exited]\nThe persistent bash shell was reset.', '', unfinished('killed')],
])('a persistent shell’s %j', (text, output, end) => {
  expect(stepsOf([call('bash', { command: 'make' }, text)])).toMatchObject([{ persistent: true, output, end }])
})

describe('a job', () => {
  const start = oneShot('started background job j1', {}, { run_in_background: true })
  const poll = text => call('job_output', { job_id: 'j1' }, text)
  const notice = (rest, source) =>
    event('user/message', {
      content: [
        { type: 'text', text: `background job j1 (bash: make) finished [status: completed, exit code: 2]. ${rest}` },
      ],
      source,
    })
  const ends = script => stepsOf(script).filter(step => step.startedBy)

  test('ends once, at the call that collects it, with all its output', () => {
    const done = poll('two\n[status: completed, exit code: 2]')
    const told = notice('Read it.', { kind: 'plugin', plugin: 'tool-jobs' })
    expect(stepsOf([start, poll('one\n[status: running]'), told, done, done, turnEnd()])).toMatchObject([
      { n: 1, end: unfinished('running') },
      { n: 2, kind: 'other' },
      { n: 3, command: 'make', output: 'one\ntwo', end: exited(2), startedBy: 1 },
      { n: 4, kind: 'other' },
    ])
  })

  test('ends at a notice that carries its output', () => {
    const promoted = oneShot('one\n[still running after 10ms; moved to background job j1]')
    const script = [promoted, notice('Output:\ntwo', { kind: 'tool-jobs' }), poll('[status: completed, exit code: 2]')]
    expect(ends(script)).toMatchObject([{ n: 1, output: 'one\ntwo', end: exited(2) }])
  })

  test('that nobody collects ends with the turn, unless its id went to a new job', () => {
    const settled = event('job/settled', { jobId: 'j1', status: 'killed' })
    expect(ends([start, settled, turnEnd(), turnEnd()])).toMatchObject([{ end: unfinished('killed') }])
    expect(ends([start, event('job/registered', { jobId: 'j1' }), settled, turnEnd()])).toEqual([])
  })
})
