import { expect, test } from 'vitest'
import { tasksIn } from '../../src/engine/feed-log.ts'
import { bash } from '../support/logs.ts'
import { fails, marked, passes, timedOut } from '../support/outputs.ts'
import { logOf } from '../support/sessions.ts'

test.each([
  ['a failing run piped into tail', fails({ command: 'pytest 2>&1 | tail -20', exit: 0 }), ['failed']],
  ['a failing run with || true', fails({ command: 'pytest || true', exit: 0 }), ['failed']],
  [
    'a passing run that prints errors',
    bash('pytest', 'Error: refused\nValueError: bad input\n3 passed in 0.1s'),
    ['passed'],
  ],
  ['a passing run that prints an exit marker', bash('pytest', '[exit code: 1]\n3 passed in 0.1s'), ['passed']],
  ['a silent compiler behind a pipe', bash('tsc --noEmit | tail'), ['passed']],
  ['a test run whose end was cut off', bash('pytest | head -3', 'collected 3 items'), ['none']],
  ['grep with no match', bash('grep -r total src', '', 1), []],
  ['diff with a difference', bash('diff a b', '< Error: x', 1), []],
  ['a check, then a grep with no match', bash('pytest && grep x a.txt', '3 passed in 0.1s', 1), ['passed']],
  ['a timeout', timedOut, ['none']],
  ['a sandbox denial', marked('[sandbox: file access denied under read-only mode]\n[exit code: 1]'), []],
  ['a job that still runs', marked('[still running after 60000ms; moved to background job j1]'), ['none']],
  ['a test file that runs no test', bash('python tests/test_x.py'), ['none']],
  ['a runner that finds no test', passes('pytest -k nothing', 'no tests ran'), ['none']],
  ['two checks of which the second fails', fails({ command: 'mypy . && pytest' }), ['passed', 'failed']],
])('%s', async (_name, step, outcomes) => {
  const [task] = await Array.fromAsync(tasksIn(logOf([step])))
  expect(task.steps[0].effects.filter(effect => effect.is === 'run').map(run => run.outcome)).toEqual(outcomes)
})
