/** A task as agents do them: a third reads, some searches and edits, and checks that fail and then pass. */

import { bash, type Call, edit, read } from '../../tests/support/model.ts'

/** Prints 60 results as Node's test runner does, and fails while any source file holds `broken`. */
export const TEST_SCRIPT = `#!/bin/sh
for n in $(seq 60); do echo "✔ case $n keeps its totals (0.$n""ms)"; done
file=$(grep -rl broken src | head -1)
if [ -n "$file" ]; then
  printf '✖ totals add up (1.2ms)\\nℹ tests 61\\nℹ pass 60\\nℹ fail 1\\nℹ cancelled 0\\nℹ skipped 0\\n\\n✖ failing tests:\\n\\n'
  printf "✖ totals add up (1.2ms)\\n  TypeError: Cannot read properties of undefined (reading 'broken')\\n      at load ($PWD/$file:7:16)\\n"
  exit 1
fi
printf 'ℹ tests 61\\nℹ pass 61\\nℹ fail 0\\nℹ cancelled 0\\nℹ skipped 0\\n'
`

/** 50 steps on the project of `memories.ts`: 20 reads, 5 searches, 5 looks through the shell, 10 edits, 10 checks. */
export function fiftySteps(files: string[], round = 0): Call[] {
  return Array.from({ length: 5 }, (_, part) => {
    const [target, ...others] = [0, 1, 2, 3].map(i => files[(20 * round + 4 * part + i) % files.length])
    return [
      ['grep', { pattern: 'round_invoice', path: 'src' }] satisfies Call,
      ...others.map(read),
      read(target),
      bash(part % 2 ? 'git status --short' : `cat ${others.join(' ')}`),
      edit(target, 'return input.load', 'return input.broken'),
      bash('bin/test'),
      edit(target, 'return input.broken', `return input?.load ?? ${round}`),
      bash('bin/test'),
    ]
  }).flat()
}
