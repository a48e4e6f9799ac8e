import { existsSync, readdirSync, readlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { TmemError } from '../../src/base/errors.ts'
import { LIMITS } from '../../src/base/limits.ts'
import { openLog } from '../../src/sessions/open.ts'
import { bash, compaction, edit, event, eventsOf, frame, hint, prompt, turnEnd, writeLog } from '../support/logs.ts'
import { scratchDir } from '../support/repo.ts'
import { cut, fileWith, linesOf, normalise, normaliseLive, readItems } from './support.ts'

const SEEDED = { seed: 1, numRuns: 60 }
const text = fc.string({ unit: 'binary', maxLength: 300, size: 'max' })
const act = fc.oneof(
  text.map(prompt),
  text.map(hint),
  fc.tuple(text, text, fc.nat(2)).map(args => bash(...args)),
  fc.tuple(text, text).map(args => edit('a.ts', ...args)),
  text.map(said => event('assistant/message', { said })),
  fc.constantFrom(turnEnd(), compaction()),
)
const session = fc.tuple(fc.nat(4), fc.array(act)).map(([format, script]) => eventsOf({ format }, script))
const lines = linesOf(eventsOf({}, [prompt('Go'), bash('one'), bash('two')]))

describe('any session', () => {
  test('reads the same plain, compressed in any frames, as Windows saves it, and live', async () => {
    const law = fc.asyncProperty(session, fc.array(fc.nat()), async (session, places) => {
      const clean = linesOf(session).join('')
      const saved = `\uFEFF\r\n${clean.replaceAll('\n', '\r\n \r\n').trimEnd()}`
      const expected = normalise(session)
      for (const content of [clean, saved]) {
        expect(await readItems(fileWith(content))).toEqual(expected)
        expect(await readItems(fileWith(Buffer.concat(cut(Buffer.from(content), places).map(frame))))).toEqual(expected)
      }
      expect(normaliseLive(session)).toEqual(expected)
    })
    await fc.assert(law, SEEDED)
  })

  test('torn at any byte gives its whole events', async () => {
    const law = fc.asyncProperty(session, fc.boolean(), fc.nat(), fc.nat(), async (session, zstd, count, bytes) => {
      const parts = [...linesOf(session), lines[1]].map(line => (zstd ? frame(line) : Buffer.from(line)))
      const whole = count % (parts.length - 1)
      const next = parts[whole + 1]
      const torn = Buffer.concat([...parts.slice(0, whole + 1), next.subarray(0, bytes % (next.length - 6))])
      expect(await readItems(fileWith(torn))).toEqual(normalise({ ...session, events: session.events.slice(0, whole) }))
    })
    await fc.assert(law, SEEDED)
  })
})

test('thousands of frames are read, and the whole lines of a torn last one', async () => {
  const many = linesOf(eventsOf({}, Array(1500).fill(bash('make', 'ok'))))
  const frames = [...many.slice(0, -4).map(frame), frame(many.slice(-4).join('')).subarray(0, -2)]
  expect((await readItems(fileWith(Buffer.concat(frames)))).at(-1)).toMatchObject({ n: 1500, output: 'ok' })
})

test('a folder means its highest generation, and a file means itself', async () => {
  const dir = scratchDir('logs')
  const old = writeLog(dir, { format: 0 }, [prompt('Old')])
  writeLog(dir, { format: 4, zstd: true }, [prompt('New')])
  writeFileSync(join(dirname(old), 'session.v9.jsonl.tmp'), '')
  expect(await readItems(dirname(old))).toMatchObject([{ text: 'New' }])
  expect(await readItems(old)).toMatchObject([{ text: 'Old' }])
})

test.each([
  ['is empty', ''],
  ['is empty', '\n\r\n'],
  ['is not a DSH session log', 'Dear diary\n'],
  ['is not a DSH session log', '{"type":"other"}\n'],
  ['is not a DSH session log', frame('Dear diary')],
  ["is in DSH's log format 5", '{"type":"session","version":5,"id":"s"}\n'],
  ['is damaged at line 1: its header has no session id', '{"type":"session","version":4}\n'],
  ['is damaged at line 1: its header has no format number', '{"type":"session","version":"4"}\n'],
  ['is damaged at line 1: it is not valid JSON', '{"type":"session","vers'],
  ['is damaged at line 2: it is not a DSH event', `${lines[0]}42\n`],
  ['is damaged at line 2: a second session', lines[0] + lines[0]],
  [`is damaged at byte ${frame(lines[0]).length}`, Buffer.concat([frame(lines[0]), Buffer.from('junk')])],
])('a file that %s says so', async (cause, content) => {
  const path = fileWith(content)
  const error = await readItems(path).catch(error => error)
  expect(error).toBeInstanceOf(TmemError)
  expect(error.message).toContain(`${path} ${cause}`)
})

test('a missing file and a folder with no log are named', async () => {
  const dir = scratchDir('logs')
  await expect(openLog(join(dir, 'gone'))).rejects.toThrow(`${join(dir, 'gone')} does not exist`)
  await expect(openLog(dir)).rejects.toThrow(`${dir} holds no session log`)
})

test('the items before the damage come first', async () => {
  const { items } = await openLog(fileWith(lines.toSpliced(5, 0, '{"type":"assistant/chunk","seq":\n').join('')))
  const seen = []
  const reading = async () => {
    for await (const item of items) seen.push(item)
  }
  await expect(reading()).rejects.toThrow('is damaged at line 6: it is not valid JSON')
  expect(seen).toMatchObject([{ text: 'Go' }, { command: 'one' }])
})

test('an endless line and an oversized trajectory are refused', async () => {
  const log = fileWith(lines[0])
  truncateSync(log, LIMITS.logLineBytes + 2 ** 20)
  await expect(readItems(log)).rejects.toThrow('line 2 is over the limit of 32 MB')
  const trajectory = fileWith('{"messages":[', 'run.traj.json')
  truncateSync(trajectory, LIMITS.trajectoryBytes + 1)
  await expect(openLog(trajectory)).rejects.toThrow('the trajectory is over the limit of 64 MB')
})

test.runIf(existsSync('/proc/self/fd'))('the file is open only while it is being read', async () => {
  const path = fileWith(lines.join(''))
  const handles = () => readdirSync('/proc/self/fd').map(fd => `/proc/self/fd/${fd}`)
  const isOpen = () => handles().some(fd => existsSync(fd) && readlinkSync(fd) === path)
  const reading = (await openLog(path)).items[Symbol.asyncIterator]()
  expect(isOpen()).toBe(false)
  await reading.next()
  expect(isOpen()).toBe(true)
  await reading.return()
  expect(isOpen()).toBe(false)
})
