import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { groupsOf } from '../../src/ui/client/groups.ts'
import { periodsOf } from '../../src/ui/client/periods.ts'

const seeded = { seed: 3, numRuns: 100 }

test('every co-change pair is in a group small enough to read', async () => {
  const links = fc.uniqueArray(fc.tuple(fc.nat(3), fc.nat(20)), { selector: String, maxLength: 50, size: 'max' })
  await fc.assert(
    fc.property(links, ends => {
      const pairs = ends
        .filter(([a, b]) => a !== b)
        .map(([a, b]) => ({ from: `${a}`, to: `${b}`, confidence: 1, support: b }))
      const groups = groupsOf(pairs)
      expect(new Set(groups.flatMap(group => group.pairs)).size).toBe(pairs.length)
      expect(groups.filter(group => group.files.length > 7)).toEqual([])
    }),
    seeded,
  )
})

test('every dated hint is in one period, however long the span', async () => {
  await fc.assert(
    fc.property(fc.array(fc.integer({ min: 0, max: 2e12 })), times => {
      const { periods } = periodsOf(times.map(time => ({ time })))
      expect(periods.flatMap(period => period.hints)).toHaveLength(times.filter(Boolean).length)
      expect(periods.length).toBeLessThanOrEqual(45)
    }),
    seeded,
  )
})
