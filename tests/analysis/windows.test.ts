import { describe, expect, test } from 'vitest'
import { RepoPaths } from '../../src/analysis/paths.ts'
import { pathsUnder } from '../../src/git/repo-paths.ts'
import { bash, edit, read } from '../support/logs.ts'
import { scratchRepo } from '../support/repo.ts'
import { lessonsIn, logOf } from '../support/sessions.ts'

const ROOT = String.raw`C:\Users\Ann Lee\shop`
const SPELLINGS = [
  String.raw`C:\Users\Ann Lee\shop\src\Cart.ts`,
  String.raw`c:\users\ann lee\SHOP\SRC\cart.TS`,
  String.raw`C:\\Users\\Ann Lee\\shop\\src\\Cart.ts`,
  String.raw`\\?\C:\Users\Ann Lee\shop\src/Cart.ts`,
  'C:/Users/Ann Lee/shop/src/Cart.ts',
  'file:///C:/Users/Ann%20Lee/shop/src/Cart.ts',
  '/c/Users/Ann Lee/shop/src/cart.ts',
]
const onDisk = () => new RepoPaths(ROOT).spelledAs(folder => ({ '': ['src'], src: ['Cart.ts'] })[folder] ?? [])

describe.each(SPELLINGS)('%s', path => {
  test('has the name that the disk shows', () => expect(onDisk().of(ROOT, path)).toBe('src/Cart.ts'))

  test('loses its root in an error', () => {
    expect(onDisk().relativise(`Cannot read '${path}' (${path}:3:1)`)).toBe(
      "Cannot read 'src/Cart.ts' (src/Cart.ts:3:1)",
    )
  })
})

test('a file that is not on disk keeps the first name seen', () => {
  const paths = onDisk()
  expect([String.raw`SRC\New.ts`, 'src/new.TS'].map(path => paths.of(ROOT, path))).toEqual(['src/New.ts', 'src/New.ts'])
})

test('only the root itself is taken out', () => {
  const others = String.raw`${ROOT}-old\a.ts ${ROOT}.bak D:\Users\Ann Lee\shop\a.ts \d+`
  expect(onDisk().relativise(`in ${ROOT}, not ${others}`)).toBe(`in ., not ${others}`)
  expect(onDisk().of(ROOT, String.raw`..\shop-old\a.ts`)).toBe('/c:/Users/Ann Lee/shop-old/a.ts')
})

test('a network share is a root too', () => {
  const root = String.raw`\\files\home\shop`
  const paths = new RepoPaths(root)
  expect(paths.of(root, String.raw`\\FILES\home\shop\src\a.ts`)).toBe('src/a.ts')
  expect(paths.relativise(String.raw`at ${root}\src\a.ts:1`)).toBe('at src/a.ts:1')
})

test('elsewhere case and backslashes count', () => {
  const paths = new RepoPaths('/srv/app')
  expect(['a.ts', 'A.ts', String.raw`a\b`, '/SRV/app/a'].map(path => paths.of('/srv/app', path))).toEqual([
    'a.ts',
    'A.ts',
    String.raw`a\b`,
    '/SRV/app/a',
  ])
})

test('the case of a name is read from the working tree', () => {
  const { root } = scratchRepo({ 'src/Cart.ts': '' })
  expect(pathsUnder(root, ROOT).of(ROOT, String.raw`SRC\cart.ts`)).toBe('src/Cart.ts')
})

test('two clones learn the same from the same work, and keep no root', async () => {
  const learnedIn = async (cwd: string) => {
    const script = [
      bash('npm test', String.raw`Error: ENOENT: no such file or directory, open '${cwd}\data\prices.json'`, 1),
      bash('npm run generate'),
      bash('npm test', '1 passed'),
      read(String.raw`${cwd}\src\Cart.ts`, 'a'),
      edit(String.raw`${cwd.toLowerCase()}\src\cart.ts`, 'a', 'b'),
      edit('SRC/Cart.ts', 'b', 'c'),
    ]
    const [lesson] = await lessonsIn(logOf(script, { cwd }))
    expect(JSON.stringify([lesson.repairs, lesson.summary.steps])).not.toMatch(/Users|work/i)
    expect(new Set(JSON.stringify(lesson).match(/src\/cart\.ts/gi))).toEqual(new Set(['src/Cart.ts']))
    return lesson.repairs.map(({ id, error }) => ({ id, error }))
  }
  const first = await learnedIn(ROOT)
  expect(first).toHaveLength(1)
  expect(await learnedIn(String.raw`D:\work\shop`)).toEqual(first)
})
