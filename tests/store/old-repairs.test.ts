import { expect, test } from 'vitest'
import { Replay } from '../../src/app/replay.ts'
import { digest } from '../../src/base/text.ts'
import { REPAIR } from '../../src/memories/repairs/record.ts'
import { choose } from '../../src/store/choices.ts'
import { upgraded } from '../../src/store/record-type.ts'
import { addRecord, allRecords } from '../../src/store/records.ts'
import { bash } from '../support/logs.ts'
import { lessonsIn, logOf } from '../support/sessions.ts'

const refused = port => bash('npm test', `Error: connect ECONNREFUSED 127.0.0.1:${port}`, 1)
const STARTS_DB = [refused(5432), bash('docker compose up -d db'), bash('npm test', 'ok')]

/** A memory with one repair as format 1 stored it, under a trigger that no error has any more. */
function memoryWith(message, command, more = {}) {
  const replay = new Replay()
  const record = upgraded(REPAIR, 1, {
    id: digest('old'),
    taskId: digest('task'),
    sessionId: 'old',
    callId: 'call-1',
    time: 1,
    trigger: digest('old key'),
    failed: { command: 'npm test', runner: 'script test', purpose: 'test' },
    error: { message, files: [], distinctive: true },
    fix: { kind: 'prerequisite', command, folder: '', onFiles: false },
    needs: [],
    provenBy: 'npm test',
    weight: 1,
    ...more,
  })
  addRecord(replay.sources.db, { type: REPAIR, record })
  return replay
}

const commandsFor = async (replay, step) =>
  (await replay.play(logOf([step]))).filter(({ kind }) => kind === 'repair').map(({ command }) => command)

test('a repair of format 1 is given for its own error, and not for one that was once taken for it', async () => {
  const replay = memoryWith('Error: connect ECONNREFUSED 127.0.0.1:5432', 'docker compose up -d db')
  expect(await commandsFor(replay, refused(5432))).toEqual(['docker compose up -d db'])
  expect(await commandsFor(replay, refused(6379))).toEqual([])
})

test.each([
  ['Error: connect ECONNREFUSED 127.0.0.1:5432', 'docker compose logs db'],
  ['Error: connect ECONNREFUSED 127.0.0.1:5432', 'pg_isready -h localhost'],
  ['Error: connect ECONNREFUSED 127.0.0.1:5432', 'docker compose down -v'],
  ['error: expect(received).toBe(expected)', 'npm run build'],
  ['ERROR run failed: command exited (1)', 'npm run generate'],
])('a wrong repair of format 1 is not given (%s, %s)', async (message, command) => {
  expect(await commandsFor(memoryWith(message, command), bash('npm test', message, 1))).toEqual([])
})

test('a repair that is learned again from its log keeps the id that it had', async () => {
  const log = logOf(STARTS_DB)
  const [{ summary }] = await lessonsIn(log)
  const replay = memoryWith('Error: connect ECONNREFUSED', 'docker compose up -d db', { taskId: summary.id })
  for (let round = 0; round < 2; round++) await replay.play(log)
  expect(allRecords(replay.sources.db, REPAIR).map(({ id }) => id)).toEqual([digest('old')])
})

test('what may have been forgotten in format 1 is not learned again from its log, and what is new is', async () => {
  const replay = new Replay()
  const { db } = replay.sources
  const log = logOf([STARTS_DB, bash('gh pr diff --stat', 'unknown flag: --stat', 1), bash('gh pr diff', 'a')])
  const [{ summary }] = await lessonsIn(log)
  choose(db, 'setting', 'forgot-until', String(summary.time))
  for (let round = 0; round < 2; round++) await replay.play(log)
  expect(allRecords(db, REPAIR).map(({ provenBy }) => provenBy)).toEqual(['gh pr diff'])
})
