import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { hintMessage } from '../../src/sessions/message.ts'
import { Normaliser } from '../../src/sessions/normaliser.ts'
import { bash, call, compaction, edit, event, eventsOf, hint, prompt, read, turnEnd, write } from '../support/logs.ts'
import { fileWith, itemsOf, linesOf, normalise, normaliseLive, readItems, stepsOf } from './support.ts'

const PATCH = `*** Begin Patch
*** Update File: a.py
*** Move to: b.py
@@ def f
 keep
-old
+new
*** Delete File: c.py
*** Add File: d.py
+made
*** End Patch`

describe.each([0, 1, 2, 3, 4])('format %i', format => {
  const script = [
    prompt('Mend it'),
    event('user/message', { content: [{ type: 'text', text: 'Context' }], source: { kind: 'runtime-context' } }),
    hint('A hint'),
    read('a.ts', 'x'),
    edit('a.ts', 'x', 'y'),
    write('b.ts', 'new'),
    write('a.ts', 'z', 'y'),
    call('grep', { pattern: 'todo' }),
    bash('make', 'boom', 2),
    compaction(),
    turnEnd(),
  ]

  test('gives the same items from the log and live', () => {
    const items = itemsOf(script, { format })
    expect(items).toMatchObject([
      { type: 'prompt', id: 'session-1-message-1', text: 'Mend it' },
      { type: 'hint', text: 'A hint' },
      { n: 1, kind: 'read', path: 'a.ts', failed: false },
      { n: 2, changes: [{ path: 'a.ts', op: 'update', hunks: [{ oldText: 'x', newText: 'y' }] }] },
      { n: 3, changes: [{ op: 'create', hunks: [{ oldText: '', newText: 'new' }] }] },
      { n: 4, changes: [{ op: 'update' }] },
      { n: 5, kind: 'search', input: 'todo' },
      { n: 6, command: 'make', output: 'boom', end: { code: 2 } },
      { how: 'summary', callIds: [1, 2, 3, 4, 5, 6].map(n => `call-${n}`), hintIds: [items[1].id] },
      { type: 'turn-end' },
    ])
    expect(normaliseLive(eventsOf({ format }, script))).toEqual(items)
  })

  test('a hint has the source that the format accepts, and is known again', () => {
    const message = hintMessage(format, 'Text')
    expect(message.source).toEqual(format < 4 ? { kind: 'plugin', plugin: 'tmem' } : { kind: 'plugin:tmem' })
    expect(message.id).not.toBe(hintMessage(format, 'Text').id)
    expect(itemsOf([event('user/message', message)])).toEqual([{ type: 'hint', id: message.id, text: 'Text' }])
  })
})

test('events with no seq are counted, packed rows as many', () => {
  const { header, events } = eventsOf({ format: 0 }, [bash('ls')])
  const rows = [{ type: 'text-chunks', data: { texts: ['a', 'b', 'c'] } }, ...events.map(({ seq, ...rest }) => rest)]
  rows.push({ type: 'compact/summary', data: { shadowedSeqs: [5] } })
  expect(normalise({ header, events: rows }).at(-1).callIds).toEqual(['call-1'])
})

test('a call id can be used again', () => {
  const script = ['a', 'b'].map(command => ({ ...bash(command), callId: 'same' }))
  const expected = [
    { n: 1, command: 'a' },
    { n: 2, command: 'b' },
  ]
  expect(stepsOf(script)).toMatchObject(expected)
  expect(normaliseLive(eventsOf({}, script))).toMatchObject(expected)
})

test('a call with no result is unfinished, and a failed edit changes nothing', () => {
  const session = eventsOf({}, [{ ...edit('a', 'x', 'y'), isError: true }, bash('sleep 9')])
  session.events.pop()
  expect(normalise(session)).toMatchObject([{ changes: [] }, { end: { status: 'unfinished' } }])
})

test('a patch gives the operations that were done', () => {
  const changes = text => stepsOf([call('apply_patch', { input: PATCH }, text)])[0].changes
  expect(changes('M b.py\nD c.py\nA d.py')).toEqual([
    { path: 'b.py', movedFrom: 'a.py', op: 'update', hunks: [{ oldText: 'keep\nold\n', newText: 'keep\nnew\n' }] },
    { path: 'c.py', op: 'delete', hunks: [] },
    { path: 'd.py', op: 'create', hunks: [{ oldText: '', newText: 'made\n' }] },
  ])
  expect(changes('Patch stopped after 1 of 3 operations.')).toMatchObject([{ path: 'b.py' }])
})

test('a preview names what is about to be run or written', () => {
  const normaliser = new Normaliser({ cwd: '/r' })
  const preview = (name, args) => normaliser.preview({ name, arguments: args })
  expect(preview('bash', { command: 'ls', workdir: 'a' })).toMatchObject({ kind: 'shell', command: 'ls', cwd: '/r/a' })
  expect(preview('apply_patch', { input: PATCH }).paths).toEqual(['a.py', 'b.py', 'c.py', 'd.py'])
  expect(preview('str_replace_editor', { command: 'view', path: 'a' })).toBeUndefined()
})

test.each(['code', 'ptc'])('nested %s calls are steps, and go with their program in a prune and a summary', name => {
  const nested = { rootCallId: 'p', subCallId: 'p:1', name: 'bash', arguments: { command: 'ls', description: 'List' } }
  const result = { message: { source: { callId: 'p' }, content: [] } }
  const dropped = { callIds: ['p', 'p:1'] }
  const items = itemsOf([
    event('tool/call', { callId: 'p', name: 'run_code', arguments: '{"code":' }),
    event(`tool/${name}-dispatch-start`, nested),
    event(`tool/${name}-dispatch`, { ...nested, content: [{ type: 'text', text: 'a' }] }),
    event('tool/result', result, { surfaceOp: 'append' }),
    event('compaction/prune', { shadowedSeqs: [3] }),
    event('tool/result', result, { surfaceOp: { op: 'replace', startSeq: 3, endSeq: 3 } }),
    event('compaction/summary', { shadowedSeqs: [[4, 1e15]] }),
  ])
  expect(items).toMatchObject([
    { n: 2, kind: 'shell', output: 'a' },
    { n: 1, kind: 'other', input: '{"code":' },
    { how: 'prune', ...dropped },
    { how: 'summary', ...dropped },
  ])
})

describe('a fork yields its own work, and the hints that it inherited', () => {
  const source = [prompt('Old'), hint('Seen'), bash('old'), turnEnd()]
  const own = [prompt('New'), bash('new')]
  const marker = event('session/end-seed', { inherited: true })

  test('by the length of its seed', () => {
    const header = { seedLength: eventsOf({}, source).events.length }
    expect(itemsOf([...source, ...own], { format: 0, header })).toMatchObject([
      { text: 'Seen' },
      { text: 'New' },
      { n: 2, command: 'new' },
    ])
  })

  const twice = [...source, marker, ...source, marker, ...own, event('session/end-seed')]
  const expected = [{ text: 'Seen' }, { text: 'Seen' }, { text: 'New' }, { n: 3, command: 'new' }]

  test('by its last marker, in a log', async () => {
    const session = eventsOf({ header: { isSeeded: true } }, twice)
    expect(await readItems(fileWith(linesOf(session).join('')))).toMatchObject(expected)
  })

  test('by its last marker, live', () => {
    const { header, events } = eventsOf({ header: { isSeeded: true } }, twice)
    const createdAt = events.findLast(({ data }) => data.inherited).time
    expect(normalise({ header: { ...header, createdAt }, events })).toMatchObject(expected)
  })
})

test('a subagent’s prompt is its task alone', () => {
  const content = ['The task', 'How to report'].map(text => ({ type: 'text', text }))
  const script = [event('user/message', { content, source: { kind: 'user' } })]
  expect(itemsOf(script, { header: { origin: 'subagent' } })).toMatchObject([{ text: 'The task' }])
})

test('no value in any field of an event makes it throw', async () => {
  const script = [
    prompt('a'),
    hint('b'),
    bash('c'),
    write('d', 'e'),
    call('apply_patch', { input: PATCH }),
    compaction(),
  ]
  const session = JSON.stringify(eventsOf({}, script))
  const spoil = (place, junk) => {
    let i = 0
    return JSON.parse(session, (key, value) => (key && key !== 'events' && i++ % 23 === place ? junk : value))
  }
  await fc.assert(
    fc.property(fc.nat(22), fc.jsonValue(), (place, junk) => {
      for (const item of normalise(spoil(place, junk))) expect(typeof (item.output ?? item.text ?? '')).toBe('string')
    }),
    { seed: 1, numRuns: 300 },
  )
})
