import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { addressOf, hashOf } from '../../src/ui/address.ts'
import { periodsOf } from '../../src/ui/pages/periods.ts'
import { CHINESE } from '../../src/ui/words/chinese.ts'
import { wordsIn } from '../../src/ui/words/index.ts'
import { PROJECT } from '../support/host.ts'

const seeded = { seed: 3, numRuns: 100 }
const [english, chinese] = [wordsIn('en'), wordsIn('zh')]

test('all of the UI’s words are there in Chinese, with the same blanks, and no others', () => {
  const folder = join(PROJECT, 'src/ui')
  const used = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter(name => /\.tsx?$/.test(name))
    .flatMap(name =>
      [...readFileSync(join(folder, name), 'utf8').matchAll(/\bt\(\s*'([^']+)'/g)].map(match => match[1]),
    )
  expect(new Set(Object.keys(CHINESE))).toEqual(new Set(used))
  const blanks = text => new Set(text.match(/\{\w+\}/g))
  for (const [key, text] of Object.entries(CHINESE)) expect(blanks(text), key).toEqual(blanks(key))
})

test('what is filled in stays as it is', () => {
  expect([1, 2000].map(n => english('{n} step|{n} steps', { n }))).toEqual(['1 step', '2,000 steps'])
  expect(english('Results for “{text}”', { text: 'a | {n} $&' })).toBe('Results for “a | {n} $&”')
  expect(chinese.made('The task edited $1*.js.')).toBe('任务编辑了 $1*.js。')
  expect(chinese.made('the body of total in src/cart.js changed')).toBe('src/cart.js 中 total 的实现已改变')
  expect(['A new kind’s words', 'constructor', 'Fixes'].map(chinese.made)).toEqual([
    'A new kind’s words',
    'constructor',
    'Fixes',
  ])
  expect(english.day(0)).toBe('undated')
})

test('any search comes back from its address', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.integer({ min: 1 }), (text, page) => {
      expect(addressOf(hashOf({ view: 'search', text, page }))).toEqual({ view: 'search', text, page })
    }),
    seeded,
  )
  expect(addressOf('#/tasks?page=-1&q=%')).toEqual({ view: 'tasks', page: 1, text: '%' })
})

test('every dated hint is in one period of the chart, however long the span', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 0, max: 2e12 })), times => {
      const { periods } = periodsOf(times.map(time => ({ time })))
      expect(periods.flatMap(period => period.hints)).toHaveLength(times.filter(Boolean).length)
      expect(periods.length).toBeLessThanOrEqual(45)
    }),
    seeded,
  )
})
