import { readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { PHRASES, phrase } from '../../src/base/phrases.ts'
import { addressOf, hashOf } from '../../src/ui/address.ts'
import { periodsOf } from '../../src/ui/parts/periods.ts'
import { wordsIn } from '../../src/ui/words/index.ts'
import { LABELS } from '../../src/ui/words/labels.ts'
import { NAMES } from '../../src/ui/words/names.ts'
import { PROJECT } from '../support/host.ts'

const seeded = { seed: 3, numRuns: 100 }
const [english, chinese] = [wordsIn('en'), wordsIn('zh')]

test('each message is used, and its Chinese has the blanks of its English, but for those that hold English', () => {
  const folder = join(PROJECT, 'src')
  const source = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter(name => /\.tsx?$/.test(name) && !/(?:labels|words.names|base.phrases)\.ts$/.test(name))
    .map(name => readFileSync(join(folder, name), 'utf8'))
    .join()
  const blanks = text => new Set(text.match(/\{\w+\}/g))
  for (const [id, [inEnglish, inChinese]] of [LABELS, NAMES, PHRASES].flatMap(Object.entries)) {
    expect(blanks(inChinese), id).toEqual(blanks(inEnglish.replace(/\{(?:fault|risk)\}/, '')))
    expect(id.includes('.') || source.includes(`'${id}'`), id).toBe(true)
  }
})

test('what is filled in stays as it is', () => {
  expect([1, 2000].map(n => english('steps', { n }))).toEqual(['1 step', '2,000 steps'])
  expect(english('resultsFor', { text: 'a | {n} $&' })).toBe('Results for “a | {n} $&”')
  expect(chinese.said(phrase('whyEdited', { files: '$1*.js' }))).toBe('任务编辑了 $1*.js。')
  expect([chinese.said('The task edited a.js.'), chinese.named('hint', 'new')]).toEqual([
    'The task edited a.js.',
    'new',
  ])
  expect(english.day(0)).toBe('undated')
})

test('DSH’s Plugins page finds a title, a description and an icon in the package', () => {
  const { files, exports } = JSON.parse(readFileSync(join(PROJECT, 'package.json'), 'utf8'))
  const { resolve } = createRequire(join(PROJECT, 'package.json'))
  for (const language of ['en', 'zh']) {
    const { meta } = JSON.parse(readFileSync(resolve(`dsh-tmem/locale/${language}.json`), 'utf8'))
    expect([meta.title, meta.description].map(text => /\p{Script=Han}/u.test(text))).toEqual(
      Array(2).fill(language === 'zh'),
    )
  }
  expect(readFileSync(resolve('dsh-tmem/icon'), 'utf8')).toMatch(/^<svg /)
  expect(files).toEqual(expect.arrayContaining(['locale', exports['./icon'].slice(2)]))
})

test('any search comes back from its address', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.integer({ min: 1 }), (text, page) => {
      expect(addressOf(hashOf({ view: 'search', q: text, page }))).toEqual({
        view: 'search',
        q: text || undefined,
        page,
      })
    }),
    seeded,
  )
  expect(addressOf('#/tasks?page=-1&q=%')).toEqual({ view: 'tasks', page: 1, q: '%' })
})

test('every dated hint is in one period of the chart, however long the span', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 0, max: 2e12 })), times => {
      const { periods } = periodsOf(times.map(time => ({ time })))
      expect(periods.flatMap(period => period.points)).toHaveLength(times.filter(Boolean).length)
      expect(periods.length).toBeLessThanOrEqual(45)
    }),
    seeded,
  )
})
