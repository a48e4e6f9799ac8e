/** Calls of a Python project, with output as its tools print it. */

import { bash, call, edit } from './logs.ts'

export const passes = (command = 'pytest tests/test_cart.py', counts = '3 passed') =>
  bash(command, `...\n${counts} in 0.02s\n`)

export function fails({
  command = 'pytest tests/test_cart.py',
  error = "AttributeError: 'Cart' object has no attribute 'rows'",
  file = 'shop/cart.py',
  symbol = 'total',
  tests = ['tests/test_cart.py::test_total'],
  exit = 1,
} = {}) {
  const output = [
    '=================================== FAILURES ===================================',
    '__________________________________ test_total __________________________________',
    'tests/test_cart.py:5: in test_total',
    '    assert total(cart) == 2',
    `${file}:2: in ${symbol}`,
    '    return sum(cart.rows)',
    `E   ${error}`,
    '=========================== short test summary info ============================',
    ...tests.map(test => `FAILED ${test}`),
    `${tests.length} failed, 2 passed in 0.03s`,
  ]
  return bash(command, `${output.join('\n')}\n`, exit)
}

export const mend = edit('shop/cart.py', '    return sum(cart.rows)', '    return sum(cart.lines)')
export const notFound = command => bash(command, `bash: line 1: ${command.split(' ')[0]}: command not found\n`, 127)
export const lacksModule = (command = 'npm run build') =>
  bash(command, "Error: Cannot find module 'left-pad'\n    at load (/srv/project/build.js:1:1)\n", 1)
/** A call that DSH ended with one of its markers. */
export const marked = text => call('bash', { command: 'pytest', description: 'Test' }, text)
export const timedOut = marked('3 passed in 0.1s\n[timed out after 60000ms]')
