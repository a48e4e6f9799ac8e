import { expect, test } from 'vitest'
import { bash, edit, read } from '../support/logs.ts'
import { scratchRepo } from '../support/repo.ts'
import { live, logOf, ofKind } from '../support/sessions.ts'
import { ask } from '../support/store.ts'
import { cloneOf, sharedText } from '../team/support.ts'

/** No shape gives it away. */
const SECRET = 'marmalade'
const FILES = {
  'bin/setup': '#!/bin/sh\n',
  'bin/test': '#!/bin/sh\n',
  'api/app.py': 'def note(text):\n    logger.info(text)\n',
  'uv.lock': '',
}
const UNSEEDED = 'Error: the order store is not seeded'
const setUp = (line, error, setup = 'bin/setup') => [bash(line, error, 1), bash(setup), bash(line, '1 passed')]
const ruff = (text, line = 'ruff check .') => bash(line, `api/app.py:2:5: T201 ${text}\nFound 1 error.\n`, 1)
const mended = (old, line = 'ruff check .', message = '`print` found') => [
  ruff(message, line),
  read('api/app.py', `def note(text):\n    ${old}\n`),
  edit('api/app.py', `    ${old}`, '    logger.info(text)'),
  bash(line, 'All checks passed!'),
]

async function sharing(script) {
  const repo = scratchRepo(FILES)
  await ask(repo, 'capture', logOf(script))
  const { withheld } = await ask(repo, 'share', '--yes')
  repo.commit('Share')
  return { repo, withheld: withheld.filter(({ kind }) => kind === 'repair' || kind === 'rule') }
}

test.each([
  [
    'an errno',
    setUp('bin/test', 'ConnectionRefusedError: [Errno 111] Connection refused', 'bin/setup start'),
    'bin/setup start',
  ],
  ["a module's error", setUp('bin/test', 'sqlite3.OperationalError: no such table: warnings'), 'bin/setup'],
  [
    'the error',
    setUp('bin/test', `Error: the order store of ${SECRET} is not seeded`),
    `store of ${SECRET} is not seeded).\nRun first: bin/setup`,
  ],
  ['a missing name', setUp('bin/test', `ModuleNotFoundError: No module named '${SECRET}'`), 'bin/setup'],
  [
    'a file in the stack',
    setUp('bin/test', `${UNSEEDED}\n    at ${SECRET} (/srv/project/${SECRET}.js:1:1)`),
    'bin/setup',
  ],
  ['an argument', setUp(`bin/test --user ${SECRET}`, UNSEEDED), 'Then passed: bin/test --user …\n'],
  ['a subcommand', setUp(`bin/test ${SECRET}`, UNSEEDED), 'bin/setup'],
  ['a setting', setUp(`TENANT_NAME=${SECRET} bin/test`, UNSEEDED), 'bin/setup'],
  ['a folder', setUp(`cd ${SECRET} && ../bin/test`, UNSEEDED), 'bin/setup'],
  [
    'a corrected line',
    [
      bash(`pytest ${SECRET}.py`, 'bash: pytest: command not found', 127),
      bash(`uv run pytest ${SECRET}.py`, '1 passed in 0.1s'),
    ],
    'Worked: uv run pytest …\n',
  ],
  [
    'an option that went',
    [bash(`gh pr list --by=${SECRET}`, 'unknown flag: --by', 1), bash('gh pr list --draft', 'ok')],
    '--draft',
  ],
  [
    'a setting that came',
    [bash('bin/test', "KeyError: 'SHOP_OWNER'", 1), bash(`SHOP_OWNER=${SECRET} bin/test`, '1 passed')],
    'SHOP_OWNER=…',
  ],
  ['the code that a rule fired on', mended(`print(text, '${SECRET}')`), '+logger.info(text)'],
  ["a rule's message", mended('print(text)', 'ruff check .', `\`${SECRET}\` found`), '+logger.info(text)'],
  ["a rule's proof", mended('print(text)', `ruff check . --cache-dir ${SECRET}`), '+logger.info(text)'],
])('what the repository does not show in %s is left out, and the rest helps', async (_, script, help) => {
  const { repo, withheld } = await sharing(script)
  expect(withheld).toEqual([])
  expect(sharedText(repo)).not.toContain(SECRET)
  const hints = await live(cloneOf(repo), [script[0]], { config: { hints: { facts: false } } })
  expect(ofKind(hints, 'repair')).toEqual([expect.stringContaining(help)])
})

test.each([
  ['a set-up', setUp('bin/test', UNSEEDED, `bin/setup ${SECRET}`)],
  ["a set-up's folder", setUp('bin/test', UNSEEDED, `cd ${SECRET} && npm install`)],
  ['an option', [bash('gh pr list --by=x', 'unknown flag: --by', 1), bash(`gh pr list --author=${SECRET}`, 'ok')]],
  ["a program's folder", [bash('jq .', 'bash: jq: command not found', 127), bash(`/opt/${SECRET}/jq .`, '{}')]],
  ['a wrapper', [bash('jq .', 'bash: jq: command not found', 127), bash(`conda run -n ${SECRET} jq .`, '{}')]],
  [
    'an activation',
    [bash('jq .', 'bash: jq: command not found', 127), bash(`source ${SECRET}/bin/activate && jq .`, '{}')],
  ],
  [
    'the folder that worked',
    [bash('make docs', "make: *** No rule to make target 'docs'.  Stop.", 2), bash(`cd ${SECRET} && make docs`, 'ok')],
  ],
  ['a stray folder', [bash('bin/test', UNSEEDED, 1), bash(`rm -rf ${SECRET}`), bash('bin/test', '1 passed')]],
  ['an edit', [bash('bin/test', UNSEEDED, 1), edit('api/app.py', 'text', SECRET), bash('bin/test', '1 passed')]],
  [
    'a mend',
    [
      ruff('`print` found'),
      edit('api/app.py', '    print(text)', `    ${SECRET}(text)`),
      bash('ruff check .', 'All checks passed!'),
    ],
  ],
])('a remedy that the repository does not show is withheld: %s', async (_, script) => {
  const { repo, withheld } = await sharing(script)
  expect(withheld).toHaveLength(1)
  expect(sharedText(repo)).not.toContain(SECRET)
})
