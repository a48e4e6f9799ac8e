import { expect, test } from 'vitest'
import { Replay } from '../../src/app/replay.ts'
import { digest } from '../../src/base/text.ts'
import { REPAIR } from '../../src/evidence/attempts/record.ts'
import { choose } from '../../src/store/choices.ts'
import { upgraded } from '../../src/store/record-type.ts'
import { addRecord, allRecords } from '../../src/store/records.ts'
import { bash } from '../support/logs.ts'
import { lessonsIn, logOf } from '../support/sessions.ts'

const REFUSED = 'Error: connect ECONNREFUSED 127.0.0.1:5432'
const refused = port => bash('npm test', REFUSED.replace('5432', port), 1)
const STARTS_DB = [refused(5432), bash('docker compose up -d db'), bash('npm test', 'ok')]
const setup = command => ({ kind: 'prerequisite', command, folder: '', onFiles: false })
const corrected = (failed, worked) => ({ kind: 'substitute', failed, worked })

/** A memory with one repair as format 1 stored it, under a trigger that no error has any more. */
function memoryWith(message, fix, more = {}) {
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
    fix,
    needs: [],
    provenBy: 'npm test',
    weight: 1,
    ...more,
  })
  addRecord(replay.sources.db, { type: REPAIR, record })
  return replay
}

const hintsFor = async (replay, step) => (await replay.play(logOf([step]))).filter(({ kind }) => kind === 'repair')

async function olderLog(script) {
  const log = logOf(script)
  const [{ summary }] = await lessonsIn(log)
  return { log, taskId: summary.id, time: String(summary.time) }
}

test('a repair of format 1 is given for its own error, and not for one that was once taken for it', async () => {
  const replay = memoryWith(REFUSED, setup('docker compose up -d db'))
  expect(await hintsFor(replay, refused(5432))).toMatchObject([{ command: 'docker compose up -d db' }])
  expect(await hintsFor(replay, refused(6379))).toEqual([])
})

test.each([
  ['npm test', REFUSED, setup('docker compose logs db')],
  ['npm test', REFUSED, setup('pg_isready -h localhost')],
  ['npm test', REFUSED, setup('docker compose down -v')],
  ['npm test', REFUSED, setup('aws sso login --profile prod')],
  ['npm test', REFUSED, corrected('npm test', 'DB_HOST=db.example.com npm test')],
  ['npm test', 'error: expect(received).toBe(expected)', setup('npm run build')],
  ['npm test', 'ERROR run failed: command exited (1)', setup('npm run generate')],
  ['cd web', 'bash: line 1: cd: web: No such file or directory', corrected('cd web', '')],
  ['git push', 'error: failed to push some refs to origin', corrected('git push', 'git push --force')],
])('an old repair that is wrong or harmful is not given (%s, %s, %j)', async (command, message, fix) => {
  expect(await hintsFor(memoryWith(message, fix), bash(command, message, 1))).toEqual([])
})

test('an old correction ends when the plain command works', async () => {
  const failure = bash('jq . a.json', 'bash: line 1: jq: command not found', 127)
  const replay = memoryWith(failure.text.split('\n')[0], corrected('jq . a.json', '/opt/bin/jq . a.json'))
  expect(await hintsFor(replay, failure)).toHaveLength(1)
  await replay.play(logOf([bash('jq . b.json', '{}')]))
  expect(await hintsFor(replay, failure)).toEqual([])
})

test('a repair that is learned again from its log keeps the id that it had', async () => {
  const { log, taskId, time } = await olderLog(STARTS_DB)
  const replay = memoryWith('Error: connect ECONNREFUSED', setup('docker compose up -d db'), { taskId })
  choose(replay.sources.db, 'setting', 'older-until', time)
  for (const one of [log, log, logOf(STARTS_DB)]) await replay.play(one)
  expect(allRecords(replay.sources.db, REPAIR).map(({ id }) => id)).toEqual([digest('old')])
})

test('an old correction that its log does not bear out is kept, and no longer told', async () => {
  const failure = bash('gh pr diff --stat', 'unknown flag: --stat', 1)
  const { log, taskId, time } = await olderLog([failure])
  const replay = memoryWith('unknown flag: --stat', corrected('gh pr diff --stat', 'gh pr diff --patch'), { taskId })
  choose(replay.sources.db, 'setting', 'older-until', time)
  expect(await hintsFor(replay, failure)).toHaveLength(1)
  await replay.play(log)
  expect(await hintsFor(replay, failure)).toEqual([])
  expect(allRecords(replay.sources.db, REPAIR)).toHaveLength(1)
})

test('what may have been forgotten in format 1 is not learned again from its log, and what is later is', async () => {
  const replay = new Replay()
  const { log, time } = await olderLog(STARTS_DB)
  choose(replay.sources.db, 'setting', 'forgot-until', time)
  const later = logOf([bash('gh pr diff --stat', 'unknown flag: --stat', 1), bash('gh pr diff', 'a')])
  for (const one of [log, log, later]) await replay.play(one)
  expect(allRecords(replay.sources.db, REPAIR).map(({ failed }) => failed.text)).toEqual(['gh pr diff --stat'])
})
