import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { bash, edit } from '../support/logs.ts'
import { fails, notFound, passes } from '../support/outputs.ts'
import { replayed } from '../support/sessions.ts'

const fail = (command, output) => bash(command, output, 1)
const PASSED = '3 passed in 0.21s'

/** Each is a session that pays for a lesson. Its first step is the failure. */
const SCENES = {
  'a task of make': ({ task, file, chatter }) => [
    fail('make check', `src/a.c:1:10: fatal error: ${file}.h: No such file or directory`),
    bash(`make ${task}`, chatter),
    bash('make check', PASSED),
  ],
  'a script of a package': ({ task, file, chatter }) => [
    fail('npm test', `Error: Cannot find module './out/${file}.js'`),
    bash(`npm run ${task}`, chatter),
    bash('npm test', PASSED),
  ],
  'a script of the repository': ({ task, file, chatter }) => [
    fail('pytest', `E   sqlite3.OperationalError: no such table: ${file}\n1 error in 0.1s`),
    bash(`./tools/${task}.sh`, chatter),
    bash('pytest', PASSED),
  ],
  'a variable': ({ variable, chatter }) => [
    fail('pytest', `E   KeyError: '${variable}'\n1 error in 0.1s`),
    bash(`${variable}=1 pytest`, `${chatter}\n${PASSED}`),
  ],
  'a flag of an unknown program': ({ task, file, chatter }) => [
    fail(`bin/${task} ${file}.csv`, 'error: the input has no header row'),
    bash(`bin/${task} --headless ${file}.csv`, chatter),
  ],
  'a path of a program': ({ task, file, chatter }) => [
    notFound(`${task} ${file}.csv`),
    bash(`tools/${task} ${file}.csv`, chatter),
  ],
  'an edit': ({ file }) => [
    fails({ file: `shop/${file}.py` }),
    edit(`shop/${file}.py`, 'cart.rows', 'cart.lines'),
    passes(),
  ],
  'an old failure': ({ file }) => [fails({ file: `shop/${file}.py`, tests: [`tests/test_${file}.py::test_total`] })],
}

/** Made-up words, and real ones that a list of names might take for or against a lesson. */
const word = real => fc.oneof(fc.stringMatching(/^[qxz][aeiou][qxz][a-z]{3,6}$/), fc.constantFrom(...real))
const NAMES = fc.record({
  task: word(['generate', 'headers', 'tables', 'fixtures', 'prepare', 'assets', 'schema', 'protos', 'catalog']),
  file: word(['client', 'version', 'ledger', 'logger', 'settings']),
  variable: word(['log_dir', 'debug_port', 'color_scheme', 'region', 'verbose_root']).map(name => name.toUpperCase()),
  chatter: fc.constantFrom('', 'Done.', 'wrote 3 files', '完成', 'All good in 0.2s', '[12:00:01] step 2 of 2'),
})
const PLAIN = { task: 'qaxtask', file: 'qaxfile', variable: 'QAXVAR', chatter: '' }

async function lessonsOf(scene, names) {
  const hints = await replayed(scene(names), [edit('notes.txt', 'a', 'b'), scene(names)[0]])
  const renamed = text =>
    ['task', 'file', 'variable'].reduce((now, key) => now.replaceAll(names[key], `<${key}>`), text)
  return hints
    .filter(({ kind }) => kind !== 'facts' && kind !== 'handoff')
    .map(({ text }) => renamed(text).replace(/session \d+|\d{4}-\d\d-\d\d/g, ''))
}

test.each(Object.entries(SCENES))('%s teaches the same under any name', async (_name, scene) => {
  const plain = await lessonsOf(scene, PLAIN)
  expect(plain).toHaveLength(1)
  await fc.assert(
    fc.asyncProperty(NAMES, async names => {
      expect(await lessonsOf(scene, names)).toEqual(plain)
    }),
    { seed: 20, numRuns: 25 },
  )
})
