import { constants } from 'node:buffer'
import { appendFileSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { episodeOf, expireEpisodes, saveEpisodes } from '../../src/memories/compacted-steps/record.ts'
import { scratchDb } from '../../src/store/open.ts'
import { search } from '../../src/store/search/query.ts'
import { allHints, saveHints } from '../../src/store/telemetry.ts'
import { CLI, run } from '../support/cli.ts'
import { eventsOf, frame, read } from '../support/logs.ts'
import { logOf } from '../support/sessions.ts'

const DAY = 24 * 3600 * 1000
const episode = (id, output) => ({
  id,
  taskId: 'task',
  sessionId: 'session',
  n: 1,
  label: 'make',
  failed: false,
  output,
})

test('episodes are bounded by age and size, and the oldest go first', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(vi.useRealTimers)
  const db = scratchDb()
  await saveEpisodes(db, [episode('old', 'zeppelin')])
  vi.advanceTimersByTime(13 * DAY)
  await saveEpisodes(db, [episode('long', `first\n${'.'.repeat(500_000)}\nlast`)])
  expect(search(db, 'zeppelin', ['episode'])).toHaveLength(1)
  expect(episodeOf(db, 'long').output).toMatch(/^first\n\.{60000,70000}…\n\.{60000,70000}\nlast$/)

  vi.advanceTimersByTime(2 * DAY)
  expireEpisodes(db)
  expect(search(db, 'zeppelin', ['episode'])).toEqual([])
  expect(episodeOf(db, 'long')).toBeDefined()

  const filler = '.'.repeat(128 * 1024)
  await saveEpisodes(
    db,
    Array.from({ length: 260 }, (_, n) => episode(`new-${n}`, filler)),
  )
  expect(episodeOf(db, 'long')).toBeUndefined()
  expect(db.column('SELECT count(*) FROM episodes')).toEqual([255])
})

test('telemetry keeps the latest 5,000 hints', () => {
  const db = scratchDb()
  saveHints(
    db,
    Array.from({ length: 5010 }, (_, time) => ({ id: `${time}`, time, kind: 'facts', chars: 1, outcomes: [] })),
  )
  expect(allHints(db).map(({ time }) => time)).toEqual(Array.from({ length: 5000 }, (_, n) => n + 10))
})

test('a log too big for one string is read in a small heap', () => {
  const text = 'x'.repeat(2 ** 20)
  const log = logOf([], { zstd: true })
  const step = frame(
    eventsOf({}, [read('a.txt', text)])
      .events.map(event => `${JSON.stringify(event)}\n`)
      .join(''),
  )
  const steps = Math.ceil(constants.MAX_STRING_LENGTH / text.length) + 1
  appendFileSync(log, Buffer.concat(Array(steps).fill(step)))
  const { stdout } = run(process.execPath, ['--max-old-space-size=100', CLI, 'evaluate', log, '--json'])
  expect(JSON.parse(stdout).stepsBefore).toBe(steps)
})
