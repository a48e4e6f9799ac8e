import { describe, expect, test } from 'vitest'
import { readOutput } from '../../../src/analysis/output/read.ts'
import { ROWS } from '../../../src/analysis/output/table.ts'
import { expectRead } from './sample.ts'
import { SAMPLES, TRACEBACK } from './samples.ts'

const PASS = 'Ran 3 tests in 0.010s\n\nOK'
const raising = line => readOutput(`Traceback (most recent call last):\n  File "a.py", line 1, in f\n${line}`).errors[0]

test.each(SAMPLES)('reads $name', expectRead)

test('each rule of each tool has a sample that is misread without it', () => {
  const isMisread = sample => {
    try {
      expectRead(sample)
    } catch {
      return true
    }
    return false
  }
  const needless = ROWS.flatMap(({ tool, rules }) =>
    rules.flatMap(rule => {
      const [pattern, read] = rule
      const own = SAMPLES.filter(({ output }) => output.split('\n').some(line => pattern.test(line.trim())))
      rule[1] = () => undefined
      const isMissed = own.some(isMisread)
      rule[1] = read
      return isMissed ? [] : `${tool}: ${pattern}`
    }),
  )
  expect(needless).toEqual([])
})

describe('the verdict', () => {
  test('is passed despite errors logged before the closing line', () => {
    expect(readOutput(`Error: retrying\n${TRACEBACK}\n${PASS}`)).toMatchObject({ verdict: 'passed', errors: [] })
  })

  test.each([
    ['a traceback after a pass', `${PASS}\n${TRACEBACK}`],
    ['a diagnostic after a pass', `${PASS}\na.ts(1,1): error TS2304: Cannot find name 'x'.`],
    ['a failing runner before a passing one', `1 failed in 0.10s\n${PASS}`],
    ['a wrapper after a pass', `${PASS}\nmake: *** [all] Error 2`],
    ['a traceback cut by tail', TRACEBACK.split('\n').slice(-3).join('\n')],
    ['a traceback cut by head', TRACEBACK.split('\n').slice(0, 3).join('\n')],
  ])('is failed for %s', (_, output) => {
    expect(readOutput(output).verdict).toBe('failed')
  })

  test.each(['', 'OK', 'done\n[exit code: 1]', 'Node.js v24.1.0', `Exception ignored in: <function f>\n${TRACEBACK}`])(
    'is unknown for %j',
    output => {
      expect(readOutput(output).verdict).toBe('unknown')
    },
  )

  test('stays unknown when an error line is only guessed', () => {
    expect(readOutput('0 errors so far\nerror: schema.sql:4 has two primary keys\ncould not go on')).toMatchObject({
      verdict: 'unknown',
      errors: [{ tool: 'unknown', message: 'error: schema.sql:4 has two primary keys', files: ['schema.sql'] }],
    })
  })
})

describe('errors', () => {
  test("hold a wrapper's line only when there is nothing else", () => {
    const wrapper = 'error: script "lint" exited with code 1'
    expect(readOutput(wrapper).errors).toMatchObject([{ category: 'wrapper', distinctive: false }])
    expect(readOutput(`error: the schema is stale\n${wrapper}`).errors).toMatchObject([{ tool: 'unknown' }])
  })

  test('are at most twenty', () => {
    const lines = Array.from({ length: 30 }, (_, n) => `a.ts(1,1): error TS2304: Cannot find name 'v${n}'.`)
    expect(readOutput(lines.join('\n')).errors).toHaveLength(20)
  })

  test('keep their whole message', () => {
    const line = `ValueError: ${'word '.repeat(1000)}end`
    expect(raising(line).message).toBe(line)
  })

  test.each([
    ["FileNotFoundError: [Errno 2] No such file or directory: 'conf/app.ini'", 'conf/app.ini'],
    ['RuntimeError: DATABASE_URL is not set', 'DATABASE_URL'],
    ['ConnectionRefusedError: [Errno 111] Connection refused', undefined],
    ["UnicodeEncodeError: 'ascii' codec can't encode character '\\xe9' in position 3", undefined],
    ['sqlite3.OperationalError: no such table: carts', undefined],
    ["Error: ENOENT: no such file or directory, open 'gen/a.json'", 'gen/a.json'],
    ['Error: Failed to load url ./gen/a.js (resolved id: ./gen/a.js)', './gen/a.js'],
    ['Error: spawn protoc ENOENT', 'protoc'],
    ['ImportError: libpq.so.5: cannot open shared object file', 'libpq.so.5'],
    ["CompileError: 'ffi.h' file not found", 'ffi.h'],
    ['BuildError: no required module provides package example.com/rates; to add it', 'example.com/rates'],
    ["BuildError: can't find crate for `serde`", 'serde'],
    ['LinkError: cannot find -lssl', 'ssl'],
    ['BuildError: package shop.gen does not exist', 'shop.gen'],
    ['GemNotFound: Could not find rake-13.0.6 in locally installed gems', 'rake-13.0.6'],
    ['ConfigError: Environment variable not found: DB_URL', 'DB_URL'],
    ['OperationalError: could not connect to server', undefined],
    ['ConfigError: Requested setting DEBUG, but settings are not configured', undefined],
    ['ImproperlyConfigured: the key is empty', undefined],
  ])('blame the environment for %s', (line, missing) => {
    const error = raising(line)
    expect([error.nature, error.missing]).toEqual(['environment', missing])
  })

  test('blame the code for an assertion that quotes such a fault', () => {
    expect(raising("AssertionError: 'Connection refused' not found in ''").nature).toBe('code')
  })

  test('tell missing files apart by their base names alone', () => {
    const key = path => raising(`FileNotFoundError: [Errno 2] No such file or directory: '${path}'`).key
    expect(key('/a/app.ini')).toBe(key('/b/c/app.ini'))
    expect(key('/a/app.ini')).not.toBe(key('/a/db.ini'))
  })
})
