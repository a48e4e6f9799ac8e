import { expect, test } from 'vitest'
import { readOutput } from '../../../src/analysis/output/read.ts'
import { SAMPLES, TRACEBACK } from './samples.ts'

const behind = (prefix, output) => output.replace(/^/gm, prefix)
const plain = ({ placeOfTest: _, diagnostics, ...rest }) => ({
  ...rest,
  diagnostics: diagnostics.map(({ package: _, ...diagnostic }) => diagnostic),
})
const OLD_NAME = "src/a.ts(1,1): error TS2304: Cannot find name 'qty'."

test.each([
  ['mise', '[lint:go] '],
  ['Yarn', '[@shop/web]: '],
  ['Turborepo', '@shop/web:test:unit: '],
  ['Lerna', '@shop/web: '],
  ['bun --filter', '@shop/web test: '],
  ['Compose', 'web-1  | '],
  ['BuildKit', '#12 3.456 '],
  ['a CI log', '2030-01-02T03:04:05.6789012Z '],
  ['gh run view', 'Unit tests (linux)\tRun make test\t2030-01-02T03:04:05.6789012Z '],
  ['runners within runners', 'test\tTests\t\uFEFF2030-01-02T03:04:05.6789012Z ##[error]web-1  | web:test: '],
])('every tool reads the same behind %s', (_, prefix) => {
  for (const { output } of SAMPLES) expect(plain(readOutput(behind(prefix, output)))).toEqual(plain(readOutput(output)))
})

test.each([
  ['Turborepo', output => behind('@shop/web:test:unit: ', output)],
  ['Lerna', output => behind('@shop/web: ', output)],
  ['bun --filter', output => behind('@shop/web test: ', output)],
  ['npm', output => `> @shop/web@1.0.0 test\n${output}\nnpm error workspace @shop/web@1.0.0`],
])('%s tells the package of a finding and of a test', (_, wrap) => {
  const { diagnostics, placeOfTest } = readOutput(wrap(`${OLD_NAME}\n FAIL  a.test.ts > adds`))
  expect([diagnostics[0].package, placeOfTest.get('a.test.ts > adds').package]).toEqual(['web', 'web'])
})

test("pnpm's label is the folder that paths start from", () => {
  expect(readOutput(behind('apps/web types: ', OLD_NAME))).toMatchObject({
    diagnostics: [{ file: 'apps/web/src/a.ts' }],
    errors: [{ files: ['apps/web/src/a.ts'] }],
  })
})

test('a label of two plain words counts once it was announced', () => {
  const counts = behind('web test: ', 'Tests  2 passed (2)')
  expect(readOutput(counts).tests).toBeUndefined()
  expect(readOutput(`web test$ vitest run\n${counts}`).tests).toMatchObject({ passed: 2 })
})

test("a finding copied from GitHub's page keeps its file", () => {
  expect(readOutput(`  Error: ${OLD_NAME}`).diagnostics).toMatchObject([{ file: 'src/a.ts' }])
})

test('tasks that mix their lines are read apart', () => {
  const mixed = TRACEBACK.split('\n').flatMap(line => [`[api] ${line}`, '[web] building'])
  expect(readOutput(mixed.join('\n')).errors).toEqual(readOutput(TRACEBACK).errors)
})

test("one task's pass does not hide another's crash, but hides what a program logged", () => {
  const crash = behind('[api] ', TRACEBACK)
  expect(readOutput(`${crash}\n[web] 3 passed in 0.1s\n[api] ERROR task failed`).errors[0].category).toBe('TypeError')
  expect(readOutput(`${crash}\n3 passed in 0.1s`)).toMatchObject({ verdict: 'passed', errors: [] })
})

test("a code that mypy wrapped onto a line of its own is no runner's label", () => {
  const { diagnostics } = readOutput('a.py:5: error: Function is missing a type annotation \n[no-untyped-def]')
  expect(diagnostics).toMatchObject([{ rule: 'no-untyped-def' }])
})
