import { describe, expect, test } from 'vitest'
import { intentOf } from '../../src/analysis/task/title.ts'
import { LIMITS } from '../../src/base/limits.ts'
import { bash, call, edit, read, turnEnd, write } from '../support/logs.ts'
import { fails, mend, passes } from '../support/outputs.ts'
import { lessonOf, lessonsIn, logOf } from '../support/sessions.ts'

const rolesOf = ({ summary }) => Object.fromEntries(summary.steps.map(({ n, role }) => [n, role]))
const other = edit('shop/label.py', "'cents'", "'ct'")

describe('the slicer', () => {
  test('keeps what lasted, and drops searches, dead ends and scratch files', async () => {
    const lesson = await lessonOf(
      call('grep', { pattern: 'rows' }, 'shop/cart.py'),
      read('shop/tax.py'),
      fails(),
      read('shop/cart.py'),
      edit('shop/tax.py', 'RATE = 19', 'RATE = 20'),
      fails(),
      edit('shop/tax.py', 'RATE = 20', 'RATE = 19'),
      write('debug_cart.py', 'print(1)'),
      mend,
      passes(),
      bash('git diff'),
      passes(),
    )
    expect(rolesOf(lesson)).toEqual({ 3: 'repair', 4: 'read', 9: 'edit', 12: 'verify' })
    expect(lesson.summary).toMatchObject({
      files: [{ path: 'shop/cart.py' }],
      stepCount: 12,
      sessionId: expect.any(String),
    })
  })

  test('counts edits by sed, a redirect, a helper script and a formatter', async () => {
    const lesson = await lessonOf(
      bash('cat shop/tax.py'),
      bash("sed -i 's/cart.rows/cart.lines/' shop/cart.py"),
      bash("cat > shop/vat.py <<'EOF'\nVAT = 19\nEOF"),
      write(
        'fix_tax.py',
        "text = open('shop/tax.py').read()\nopen('shop/tax.py', 'w').write(text.replace('19', '20'))",
      ),
      bash('python fix_tax.py'),
      bash('black shop', 'reformatted shop/vat.py\n1 file reformatted.'),
      bash('rm fix_tax.py'),
    )
    expect(rolesOf(lesson)).toEqual({ 1: 'read', 2: 'edit', 3: 'edit', 4: 'edit', 5: 'edit', 6: 'edit' })
    expect(lesson.summary.files.map(file => file.path)).toEqual(['shop/cart.py', 'shop/vat.py', 'shop/tax.py'])
  })
})

test.each([
  ['a routine change of one file', false, mend, passes()],
  ['a change of one file with a repair', true, fails(), mend, passes()],
  ['a change of two files', true, mend, other, passes()],
  ['a change that was never checked', false, mend, other],
  ['a change made after the last check', false, mend, passes(), other],
  ['a change that leaves a check red', false, mend, other, bash('ruff check'), fails()],
])('the gate: %s is a trace: %s', async (_name, isTrace, ...script) => {
  expect(!!(await lessonOf(...script)).playbook).toBe(isTrace)
})

describe('tasks', () => {
  test('take in their short follow-ups', async () => {
    const script = [
      'Rename rows to lines',
      mend,
      turnEnd(),
      'yes',
      other,
      turnEnd(),
      '继续',
      passes(),
      turnEnd(),
      'Now document the tax rules',
      read('README.md'),
    ]
    const summaries = (await lessonsIn(logOf(script))).map(({ summary }) => [summary.intent, summary.stepCount])
    expect(summaries).toEqual([
      ['Rename rows to lines', 3],
      ['Document the tax rules', 1],
    ])
  })

  test('go on as a new part past the limit, and lose no step', async () => {
    const lessons = await lessonsIn(logOf(Array(LIMITS.taskSteps / 2 + 2).fill([fails(), passes()])))
    expect(lessons.map(({ summary }) => summary.stepCount)).toEqual([LIMITS.taskSteps, 4])
  })

  test.each([
    ['Implement the following plan:\n\n# Round prices to cents\n\n## Context', 'Round prices to cents'],
    ['Hi!\nThe cart total is wrong for refunds. It shows 0.', 'The cart total is wrong for refunds.'],
    ['```\nTraceback\n```\nWhy does this fail?', 'Why does this fail?'],
    ['请实现以下计划：\n# 修复购物车合计', '修复购物车合计'],
  ])('have the intent of %j', (prompt, intent) => expect(intentOf(prompt)).toBe(intent))
})

test('a summary names the fix that a repair would name', async () => {
  const fixesIn = async (...script) => JSON.stringify((await lessonOf(...script)).summary).match(/"fix":\{.*?\}/g)
  const lacks = bash('pytest', 'E   sqlite3.OperationalError: no such table: accounts\n1 error in 0.1s', 1)
  const green = bash('source .venv/bin/activate && pytest', '3 passed in 0.1s')
  expect(await fixesIn(lacks, bash('source .venv/bin/activate && alembic upgrade head'), green)).toEqual([
    expect.stringContaining('alembic upgrade head'),
  ])
  const stale = bash('npm test', "Error: Cannot find module './gen/client.js'", 1)
  const comment = edit('src/a.js', '// Old words', '// New words')
  expect(await fixesIn(stale, comment, bash('npm run generate'), bash('npm test', '3 passed in 0.1s'))).toEqual([
    '"fix":{"files":[],"command":"npm run generate"}',
  ])
})
