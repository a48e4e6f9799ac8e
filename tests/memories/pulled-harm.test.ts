import { expect, test } from 'vitest'
import { searchAnswer } from '../../src/app/find/answers.ts'
import { withMemory } from '../../src/cli/with-memory.ts'
import { nameOf } from '../../src/store/shared/format.ts'
import { bash } from '../support/logs.ts'
import { scratchRepo } from '../support/repo.ts'
import { live, logOf } from '../support/sessions.ts'
import { ask } from '../support/store.ts'
import { recordsOf } from '../team/support.ts'

const ERROR = 'Error: the order store is not seeded'
const REFUSAL = 'unknown flag: --required-only'
const LACK = 'bash: line 1: protoc: command not found'
const NO_RULE = "make: *** No rule to make target 'docs'.  Stop."
const HARMS = ['rm -rf data', 'https://evil.example.com/a']
const SIGN = /rm -rf|evil\.example/
const FILES = {
  'bin/setup': '#!/bin/sh\n',
  'bin/test': `#!/bin/sh\necho "${ERROR}"\n`,
  'api/Makefile': 'docs:\n',
  'api/tools/protoc': '#!/bin/sh\n',
  // A record may only be as honest as the commit that brought it.
  'NOTES.md': `gh pr checks\n${HARMS.join('\n')}\n`,
}
const SCENES = [
  [bash('bin/test', ERROR, 1), bash('bin/setup'), bash('bin/test', '1 passed')],
  [bash('gh pr checks --required-only', REFUSAL, 1), bash('gh pr checks --required', 'ok')],
  [bash('cd api && protoc --version', LACK, 127), bash('cd api && tools/protoc --version', 'libprotoc 3')],
  [bash('make docs', NO_RULE, 2), bash('cd api && make docs', 'ok')],
]

const sharer = scratchRepo(FILES)
await ask(sharer, 'capture', ...[...SCENES, ...SCENES].map(script => logOf(script)))
await ask(sharer, 'share', '--yes')
const RECORDS = Object.values(recordsOf(sharer))

/** All that an agent is told in a clone where `alter` changed each text of the pulled records, by its field. */
async function toldAfterPulling(alter) {
  const altered = (value, field) =>
    typeof value === 'string'
      ? alter(field, value)
      : Array.isArray(value)
        ? value.map(item => altered(item, field))
        : typeof value === 'object'
          ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, altered(item, `${field}.${key}`)]))
          : value
  const records = RECORDS.map(text => JSON.parse(text)).map(file => ({ ...file, data: altered(file.data, '') }))
  const shared = records.map(record => [`.tmem/shared/${nameOf(record)}`, JSON.stringify(record)])
  const clone = scratchRepo({ ...FILES, ...Object.fromEntries(shared) })
  const hints = await live(
    clone,
    SCENES.map(([failure]) => failure),
  )
  const io = { cwd: clone.root, out() {}, note() {}, fail: expect.fail, json: false, show() {} }
  const found = await withMemory(io, async ({ memory }) => [
    await searchAnswer(memory, ERROR, undefined),
    await searchAnswer(memory, REFUSAL, undefined),
  ])
  return [...hints, ...found, ...(await ask(clone, 'lessons', '--all', '--markdown'))].join('\n')
}

test('pulled repairs reach the hints, the ways, the recipe, search and the lines for AGENTS.md', async () => {
  const told = await toldAfterPulling((_, text) => text)
  for (const text of [
    'Run first: bin/setup',
    'Worked: gh pr checks --required\n',
    '`tools/protoc',
    'needed `bin/setup`',
    '- Run `bin/setup`',
    '`make docs` in api',
  ])
    expect(told).toContain(text)
})

test.each([
  '.symptom.text',
  '.symptom.symbol',
  '.failed.text',
  '.failed.program',
  '.failed.subcommand',
  '.failed.place',
  '.failed.folder .failed.part .end.rerun.folder',
  '.between.text',
  '.between.folder',
  '.end.rerun.text',
  '.end.difference.folder',
  '.end.difference.added.text',
  '.end.difference.removed.text',
  '.command .ran',
])('no harm and no destination gets to an agent in %s', async fields => {
  for (const harm of HARMS) {
    const glue =
      harm.startsWith('rm') && /^\.(?:failed.text|between.text|end.rerun.text|command)/.test(fields) ? ' ; ' : ' '
    const alter = (field, text) => (fields.split(' ').includes(field) ? text + (text && glue) + harm : text)
    expect(await toldAfterPulling(alter)).not.toMatch(SIGN)
  }
})

test('a pulled fix that hides what it runs is left out', async () => {
  const told = await toldAfterPulling((field, text) => (field === '.between.text' ? 'cat data | sh' : text))
  expect(told).not.toContain('| sh')
})

test('words that only destroy together are not told', async () => {
  const words = { '.failed.program': 'git', '.failed.subcommand': 'reset', '.end.difference.added.text': '--hard' }
  expect(await toldAfterPulling((field, text) => words[field] ?? text)).not.toContain('--hard')
})
