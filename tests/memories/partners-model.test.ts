import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { historyOf } from '../../src/memories/partners/model/history.ts'
import { Model } from '../../src/memories/partners/model/model.ts'

const DAY = 24 * 60 * 60 * 1000
const times = (count, value) => Array.from({ length: count }, () => value)
const others = (count, prefix) => Array.from({ length: count }, (_, n) => `${prefix}${n}`)

/** Commit number n is made on day n. A change is an edited path, or is spelled out. */
function partners(file, sets, tasks = []) {
  const commits = sets.map((set, day) => ({
    time: (day * DAY) / 1000,
    changes: set.map(change => (typeof change === 'string' ? ['M', change] : change)),
  }))
  const learned = path => tasks.filter(({ files }) => files.includes(path))
  return new Model(historyOf(commits)).partners(file, () => true, learned)
}
const names = (...args) => partners(...args).map(({ path }) => path)
const task = (day, ...files) => ({ time: day * DAY, files })

describe('commits', () => {
  test('a pair has a direction, and true counts', () => {
    const sets = [...times(20, ['log', 'other']), ...times(2, ['a']), ...times(9, ['a', 'log']), ...times(20, ['log'])]
    expect(partners('a', sets)).toMatchObject([{ path: 'log', support: 9, evidence: '9 of its last 11 commits' }])
    expect(names('log', sets)).toEqual([])
  })

  test('recent commits outweigh old ones', () => {
    expect(names('a', [...times(16, ['a', 'old']), ...times(13, ['a', 'new'])])).toEqual(['new'])
  })

  test('large commits count for less, and sweeps for nothing', () => {
    const withOthers = count => ['p', 'q'].map(prefix => ['a', 'b', ...others(count, prefix)])
    expect(names('a', withOthers(0))).toEqual(['b'])
    expect(names('a', withOthers(25))).toEqual([])
    expect(names('a', times(20, ['a', ...others(30, 'p')]))).toEqual([])
  })

  test.each([
    ['src/parse.py', 'tests/test_parse.py'],
    ['parse.go', 'parse_test.go'],
    ['src/parse.ts', 'src/parse.spec.ts'],
    ['src/main/java/Parse.java', 'src/test/java/ParseTest.java'],
    ['src/parse.c', 'include/parse.h'],
  ])('two of four commits are enough for %s and %s, but not for a stranger, and one never is', (file, twin) => {
    const history = other => [[file, 'y/q'], ...times(2, [file, other]), [file]]
    expect(partners(file, history(twin))).toMatchObject([{ path: twin, evidence: '2 of its last 4 commits' }])
    expect(names(file, history('lib/other.txt'))).toEqual([])
    expect(names(file, [[file, twin]])).toEqual([])
  })

  test('an edit at the old path, merged after the rename, still counts', () => {
    const sets = [['a', 'b'], [['R', 'b', 'c']], ['a', 'b'], ['a', 'b']]
    expect(partners('a', sets)).toMatchObject([{ path: 'c', support: 3 }])
  })

  test('a file that another was moved onto leaves it no partners', () => {
    const sets = [...times(4, ['a', 'b']), ['c'], [['D', 'b']], [['R', 'c', 'b']]]
    expect([names('a', sets), names('b', sets)]).toEqual([[], []])
  })

  test('partners are distinct, best first, and their counts are those of the history', async () => {
    const history = fc.array(fc.subarray(['a', 'a.h', 'b', 'x/c', 'x/d'], { minLength: 1 }), { maxLength: 60 })
    const holds = sets => {
      const found = partners('a', sets)
      expect(new Set(['a', ...found.map(({ path }) => path)]).size).toBe(found.length + 1)
      found.forEach(({ path, confidence, support }, rank) => {
        const latest = sets.filter(set => set.includes('a')).slice(-30)
        expect(support).toBe(latest.filter(set => set.includes(path)).length)
        expect(confidence).toBeLessThanOrEqual(found[rank - 1]?.confidence ?? 1)
      })
    }
    await fc.assert(fc.property(history, holds), { seed: 1 })
  })
})

describe('tasks', () => {
  const committed = times(3, ['a', 'b'])
  const evidence = (...tasks) => partners('a', committed, tasks)[0].evidence

  test('count like commits, also with no history', () => {
    const [fromTasks] = partners(
      'a',
      [],
      times(3, 0).map((_, day) => task(day, 'a', 'b')),
    )
    expect(fromTasks).toMatchObject({ path: 'b', support: 3, evidence: '3 of its last 3 tasks' })
    expect(fromTasks.confidence).toBeCloseTo(partners('a', committed)[0].confidence)
    expect(evidence(task(5, 'a', 'b'), task(6, 'a', 'c'))).toBe('3 of its last 3 commits and 1 of its last 2 tasks')
  })

  test('count once when they were committed, afterwards or on the way', () => {
    expect(evidence(task(1.9, 'a', 'b', 'notes'))).toBe('3 of its last 3 commits')
    expect(evidence(task(1.8, 'a', 'b'), task(1.9, 'a', 'b'))).toBe('3 of its last 3 commits')
    expect(evidence(task(2.01, 'a', 'b'))).toBe('3 of its last 3 commits')
  })

  test('count when the commit nearby is other work', () => {
    expect(evidence(task(1.9, 'a', 'b', 'c', 'd'))).toBe('3 of its last 3 commits and its last task')
  })

  test('follow renames of both files', () => {
    const sets = [[['R', 'a', 'a2']], [['R', 'b', 'b2']]]
    const tasks = [task(-30, 'a', 'b'), task(-20, 'a', 'a2', 'b'), task(9, 'a2', 'b2')]
    expect(partners('a2', sets, tasks)).toMatchObject([{ path: 'b2', support: 3 }])
  })
})
