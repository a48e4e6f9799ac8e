import { expect, test } from 'vitest'
import { readOutput } from '../../../src/analysis/output/read.ts'

const errorOf = text => readOutput(text).errors[0]

test.each([
  ['Error: connect ECONNREFUSED 127.0.0.1:%', '5432', '6379'],
  ['Error: listen EADDRINUSE: address already in use :::%', '3000', '8080'],
  ['Error: could not connect to server on port %', '5432', '3306'],
  ['Error: cannot reach %:5432', 'db', 'replica'],
  ['Error: cannot reach %', '10.0.0.7', '10.0.0.8'],
  ['Error: cannot reach http://%/health', 'localhost:4000', 'localhost:9200'],
  ['Error: cannot reach redis://%/0', 'cache.example.com', 'queue.example.com'],
  ['Error: the registry answered with status %', '401', '503'],
  ['Error: this project needs node >=%', '20', '24'],
  ['Error: the lockfile is from pnpm %', '8.15.1', '9.0.0'],
  ['Error: cannot parse config/%.yaml', 'db', 'mail'],
  ["Error: Cannot find module './%/client.js'", 'gen', 'lib'],
  ["Error: Cannot find module '/srv/shop/%/index.js'", 'dist', 'gen'],
  ['bash: %/run.sh: No such file or directory', 'api', 'web'],
  ['错误：无法连接端口 %', '5432', '6379'],
])('two faults stay two: %s', (line, ...values) => {
  const [first, second] = values.map(value => errorOf(line.replace('%', value)))
  expect(first.key).not.toBe(second.key)
  expect(first.distinctive).toBe(true)
})

test.each([
  ['Error: connect ECONNREFUSED %:5432', '127.0.0.1', '::1'],
  ['Error: cannot reach the mock at http://127.0.0.1:%/', '41873', '50012'],
  ['Error: cannot reach https://example.com/orders/%', '12', '97?retry=1'],
  ['Error: the cache has % stale rows', '3', '41'],
  ['Error: cannot lock /tmp/%/state.json', 'a1', 'b2'],
  ['Error: cannot read /tmp/run-%.log', '48211', '50377'],
  ['Error: the folder /home/a/% is no workspace', 'shop', 'shop-2'],
  ["Error: Cannot find module '%gen/client.js'", './', '../../'],
  ["Error: Cannot find package 'zod' imported from /srv/%.js", 'a', 'b'],
  ['Error: cannot parse C:\\Users\\%\\shop\\a.json', 'ann', 'Ann Lee'],
  ['fatal: The current branch % has no upstream branch.', 'cart', 'till'],
  [' ! [rejected]  main -> main (%)', 'fetch first', 'non-fast-forward'],
])('one fault stays one: %s', (line, ...values) => {
  const [first, second] = values.map(value => errorOf(line.replace('%', value)).key)
  expect(first).toBe(second)
})

test.each([
  'error: expect(received).toBe(expected)',
  'AssertionError: expected 5 to be 4',
  'Error: Failed asserting that false is true.',
  'Error: Sum() = 3, want 4',
  'Error: got "cart", expected "till"',
  'LoadError:',
  'SyntaxError: Unexpected token in the file',
  'ZeroDivisionError: float division by zero',
  'Error: Process "shop_tests" exited with code 2',
  'ERROR: one or more tasks failed, see the output above',
  'Error: Something went wrong, please try again',
  'FAILURE: Results: 3 passed, 1 failed',
  '错误：测试执行失败',
  '错误：子进程的退出码为 2',
])('a stock line is no evidence: %s', line => {
  expect(readOutput(`${line}\nmake: *** [all] Error 1`).errors.filter(error => error.distinctive)).toEqual([])
})

test.each([
  'error: the ledger schema could not be loaded',
  'Error: exit status 128: not a git repository',
  'Error: unknown `ledger`',
  '错误：找不到词典缓存，无法继续',
  'Fehler: Das Wörterbuch wurde nicht gefunden',
  '辞書のキャッシュが見つかりません',
])('a line that names a cause is: %s', line => {
  expect(errorOf(line)).toMatchObject({ message: line, distinctive: true })
})

test('a runner that nobody listed does not hide the cause behind its closing line', () => {
  expect(errorOf('cannot open the ledger\nerror: step `check_all` exited with status 1').message).toBe(
    'cannot open the ledger',
  )
})

test('every error of an unknown tool is taken, and no count of none', () => {
  const { errors } = readOutput('error: the ledger is stale\n0 个错误\nerror: the rates are missing')
  expect(errors.map(({ message }) => message)).toEqual(['error: the rates are missing', 'error: the ledger is stale'])
  expect(readOutput('检查完成，没有错误：全部通过').errors).toEqual([])
})

test("a listing's complaint fails nothing, and comes after the real error", () => {
  expect(readOutput('ls: a: No such file or directory').verdict).toBe('unknown')
  expect(errorOf('ls: a: No such file or directory\nerror: the ledger is stale').message).toContain('ledger')
})

test('an exception tells more than a later line that only sounds bad', () => {
  expect(errorOf('LedgerError: the rates are stale\nerror: cannot go on with the import').category).toBe('LedgerError')
})

test.each(['warn: cannot read the cache', 'finished with no errors: all is well', '// error: an example'])(
  '%j is no error',
  line => {
    expect(readOutput(line).errors).toEqual([])
  },
)
