import { constants } from 'node:buffer'
import { appendFileSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Memory } from '../../src/engine/memory.ts'
import { saveEntries } from '../../src/engine/save.ts'
import { COMPACTED_STEP, expireCompactedSteps } from '../../src/memories/compacted-steps/record.ts'
import { RECORD_TYPES } from '../../src/memories/index.ts'
import { scratchDb } from '../../src/store/open.ts'
import { entriesOf } from '../../src/store/record-type.ts'
import { recordOf } from '../../src/store/records.ts'
import { search } from '../../src/store/search/query.ts'
import { allHints, saveHints } from '../../src/store/telemetry.ts'
import { CLI, run } from '../support/cli.ts'
import { eventsOf, frame, read } from '../support/logs.ts'
import { scratchRepo } from '../support/repo.ts'
import { logOf } from '../support/sessions.ts'

const DAY = 24 * 3600 * 1000
const step = (id, output) => ({
  id,
  taskId: 'task',
  sessionId: 'session',
  time: Date.now(),
  n: 1,
  label: 'make',
  failed: false,
  output,
})

test('compacted steps are bounded by age and size, and the oldest go first', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(vi.useRealTimers)
  const memory = await Memory.open(scratchRepo(), { patienceMs: 0, note: console.error })
  onTestFinished(() => memory.close())
  const { db } = memory
  const save = steps => saveEntries(memory, entriesOf(COMPACTED_STEP, steps))
  await save([step('old', 'zeppelin')])
  vi.advanceTimersByTime(13 * DAY)
  await save([step('long', `first\n${'.'.repeat(500_000)}\nlast`)])
  expect(search(db, 'zeppelin', [COMPACTED_STEP.name])).toHaveLength(1)
  expect(recordOf(db, COMPACTED_STEP, 'long').output).toMatch(/^first\n\.{80000,90000}…\n…\.{40000,45000}\nlast$/)

  vi.advanceTimersByTime(2 * DAY)
  expireCompactedSteps(db)
  expect(search(db, 'zeppelin', [COMPACTED_STEP.name])).toEqual([])
  expect(recordOf(db, COMPACTED_STEP, 'long')).toBeDefined()

  const filler = '.'.repeat(128 * 1024)
  await save(Array.from({ length: 260 }, (_, n) => step(`new-${n}`, filler)))
  expect(recordOf(db, COMPACTED_STEP, 'long')).toBeUndefined()
  expect(db.column('SELECT count(*) FROM compacted_steps')).toEqual([255])
})

test('telemetry keeps the latest 5,000 hints', () => {
  const db = scratchDb(RECORD_TYPES)
  saveHints(
    db,
    Array.from({ length: 5010 }, (_, time) => ({
      id: `${time}`,
      time,
      kind: 'facts',
      sessionId: '',
      chars: 1,
      outcomes: [],
    })),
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
