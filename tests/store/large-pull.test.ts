import { expect, test } from 'vitest'
import { digest } from '../../src/base/text.ts'
import { Memory } from '../../src/engine/memory.ts'
import { PIN } from '../../src/memories/facts/record.ts'
import { nameOf, SHARED_FOLDER, sharedRecordOf } from '../../src/store/shared/format.ts'
import { countShared } from '../../src/store/shared/read.ts'
import { scratchRepo } from '../support/repo.ts'
import { ask } from '../support/store.ts'

function pins(from, to) {
  const records = Array.from({ length: to - from }, (_, i) => {
    const record = {
      id: digest(`${from + i}`),
      purpose: 'test',
      command: `make t${from + i}`,
      folder: '',
      insteadOf: [],
    }
    return sharedRecordOf({ type: PIN, record }, digest('clone'))
  })
  return Object.fromEntries(records.map(record => [`${SHARED_FOLDER}/${nameOf(record)}`, JSON.stringify(record)]))
}

test('a large pull is shown part by part, and one that an exit cuts short is taken up again', async () => {
  const repo = scratchRepo(pins(0, 100))
  const exit = new AbortController()
  const memory = await Memory.open({ ...repo, signal: exit.signal }, { patienceMs: 0, note() {} })
  const reading = memory.refresh('besideTurns')
  exit.abort()
  await expect(reading).rejects.toThrow('aborted')
  expect(countShared(memory.db)).toBeGreaterThan(0)
  expect(countShared(memory.db)).toBeLessThan(100)
  memory.close()
  expect(await ask(repo, 'status')).toMatchObject({ sharedRecords: 100 })
})

test('the shown records follow each checkout, though an unchanged folder is not listed again', async () => {
  const repo = scratchRepo(pins(0, 2))
  repo.commit('More', pins(2, 5))
  const counts = []
  for (const commit of ['main', 'main', 'main~1', 'main~1', 'main']) {
    repo.git('checkout', '--quiet', commit)
    counts.push((await ask(repo, 'status')).sharedRecords)
  }
  expect(counts).toEqual([5, 5, 2, 2, 5])
})
