import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { readOutput } from '../../../src/analysis/output/read.ts'
import { SAMPLES } from './samples.ts'

const RUNS = { seed: 1, numRuns: 200 }
const LINES = [...new Set(SAMPLES.flatMap(({ output }) => output.split('\n')))]

test('any mix of text and cut tool lines gives a well-formed reading', async () => {
  const cutLine = fc.tuple(fc.constantFrom(...LINES), fc.nat(120)).map(([line, end]) => line.slice(0, end))
  const line = fc.oneof(fc.constantFrom(...LINES), cutLine, fc.string({ unit: 'binary' }))
  await fc.assert(
    fc.property(fc.array(line, { maxLength: 60, size: 'max' }), lines => {
      const { errors, tests } = readOutput(lines.join('\n'))
      expect(new Set(errors.map(({ key }) => key)).size).toBe(errors.length)
      expect(Object.values(tests ?? {}).every(count => Number.isInteger(count) && count >= 0)).toBe(true)
    }),
    RUNS,
  )
})

test('colours, CRLF, a BOM and blank lines around change nothing', async () => {
  await fc.assert(
    fc.property(
      fc.constantFrom(...SAMPLES),
      fc.integer({ min: 30, max: 37 }),
      fc.constantFrom('\n', '\r\n'),
      ({ output }, colour, eol) => {
        const dressed = output.replace(/\S+/g, word => `\x1b[${colour}m${word}\x1b[0m`).replaceAll('\n', eol)
        expect(readOutput(`\uFEFF${eol}${dressed}${eol}${eol}`)).toEqual(readOutput(output))
      },
    ),
    RUNS,
  )
})

test('a key is the same under other paths, lines, times and addresses', async () => {
  const run = fc.record({
    dir: fc
      .tuple(fc.constantFrom('/', './', 'C:\\', ''), fc.stringMatching(/^[a-z]{1,8}(\/[a-z\d_-]{1,8}){0,3}$/))
      .map(parts => parts.join('')),
    line: fc.integer({ min: 1, max: 99999 }),
    time: fc.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true }).map(date => date.toISOString()),
    address: fc.nat().map(n => `0x${n.toString(16)}`),
    id: fc.uuid(),
  })
  const text = ({ dir, line, time, address, id }) =>
    `job ${id} of <Cart at ${address}> gave up on '${dir}/cart.json' at ${time} after ${line / 8}ms (${dir}/a.py:${line})`
  const tools = [
    r => `Traceback (most recent call last):\n  File "${r.dir}/a.py", line ${r.line}, in f\nValueError: ${text(r)}`,
    r => `${r.dir}/a.py:${r.line}: in f\nE   ValueError: ${text(r)}`,
    r => `RangeError: ${text(r)}\n    at f (${r.dir}/a.js:${r.line}:1)`,
    r => `${r.dir}/a.ts(${r.line},1): error TS2322: ${text(r)}`,
    r => `${r.dir}/a.c:${r.line}:1: error: ${text(r)}`,
    r => `thread 'main' panicked at ${r.dir}/a.rs:${r.line}:1:\n${text(r)}`,
    r => `fatal: ${text(r)}`,
  ]
  await fc.assert(
    fc.property(fc.constantFrom(...tools), run, run, (print, first, second) => {
      const [error] = readOutput(print(first)).errors
      expect(error.key).toContain('gave up on')
      expect(readOutput(print(second)).errors[0].key).toBe(error.key)
    }),
    RUNS,
  )
})

// Work that grows with the square of these would outlast the test's time limit many times over.
const MEGABYTE = 1 << 20
const filled = unit => unit.repeat(Math.ceil(MEGABYTE / unit.length))

test.each([
  ['one line', filled('a.')],
  [
    'long runs',
    filled(
      [' ', '=', 'a.', 'a:1', '/', '1', "'", '\x1b]', '(', 'A'].map(unit => `error: x${unit.repeat(2500)}!\n`).join(''),
    ),
  ],
  [
    'long messages',
    filled(
      [' ', 'a.', ':1', '/a', '0', " '", 'A_', '<'].map(unit => `E   ValueError: x${unit.repeat(3500)}!\n\n`).join(''),
    ),
  ],
  ['tracebacks with no end', filled('Traceback (most recent call last):\n  File "a.py", line 1, in f\n')],
  ['errors with no stack', filled('TypeError: the value is wrong\n')],
  ['one deep stack', `TypeError: x\n${filled('    at f (a.js:1:1)\n')}`],
  ['findings with no file', filled('  1:1  error  Missing semicolon  semi\n')],
  [
    'one error in many files',
    Array.from({ length: 25_000 }, (_, n) => `f${n}.ts(1,1): error TS2304: Cannot find x\n`).join(''),
  ],
  ['every tool at once', filled(`${LINES.join('\n')}\n`)],
])('reads a megabyte of %s to its end', (_, output) => {
  expect(readOutput(`${output}\nend\n\n--- FAIL: TestLast (0.00s)`).failedTests).toContain('TestLast')
})
