/** A task as agents do them: a third reads, some searches and edits, and checks that fail and then pass. */

import { bash, type Call, edit, read } from '../../tests/support/model.ts'

/** `bin/test <module>` runs 64 small cases on it, in Node's own test runner. */
export const TEST_FILES = {
  'bin/test': '#!/bin/sh\nMODULE=$1 exec node --test --experimental-test-isolation=none test/module.js\n',
  'test/module.js': `import { test } from 'node:test'
for (const [name, work] of Object.entries(await import('../' + process.env.MODULE))) {
  for (let size = 0; size < 8; size++) test(name + ' takes an input of size ' + size, () => void work({ size }))
}
`,
}

/** 50 steps on the project of `memories.ts`: 20 reads, 5 searches, 5 looks through the shell, 10 edits, 10 checks. */
export function fiftySteps(files: string[], round = 0): Call[] {
  return Array.from({ length: 5 }, (_, part) => {
    const [target, ...others] = [0, 1, 2, 3].map(i => files[(20 * round + 4 * part + i) % files.length])
    return [
      ['grep', { pattern: 'round_invoice', path: 'src' }] satisfies Call,
      ...others.map(read),
      read(target),
      bash(part % 2 ? 'git status --short' : `cat ${others.join(' ')}`),
      edit(target, 'return input.load', 'return input.body.load'),
      bash(`bin/test ${target}`),
      edit(target, 'return input.body.load', `return input?.load ?? ${round}`),
      bash(`bin/test ${target}`),
    ]
  }).flat()
}
