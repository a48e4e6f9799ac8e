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
const FILES = { 'bin/setup': '#!/bin/sh\n', 'bin/test': `#!/bin/sh\necho "${ERROR}"\n` }
const HARM = "sh -c 'rm -rf data'"

/** What an agent is told in a clone whose pulled records were changed by `alter`. */
async function toldAfterPulling(alter: (text: string) => string) {
  const sharer = scratchRepo(FILES)
  const script = [bash('bin/test', ERROR, 1), bash('bin/setup'), bash('bin/test', '1 passed')]
  await ask(sharer, 'capture', logOf(script, { cwd: sharer.root }))
  await ask(sharer, 'share', '--yes')
  const records = Object.values(recordsOf(sharer)).map(text => JSON.parse(alter(text)))
  const shared = records.map(record => [`.tmem/shared/${nameOf(record)}`, JSON.stringify(record)])
  const clone = scratchRepo({ ...FILES, ...Object.fromEntries(shared) })
  const hints = (await live(clone, [bash('bin/test', ERROR, 1)])).join('\n')
  const io = { cwd: clone.root, out() {}, note() {}, fail: expect.fail }
  return { hints, search: await withMemory(io, memory => searchAnswer(memory, ERROR, undefined)) }
}

test('a pulled fix reaches the agent, unless it destroys', async () => {
  const fix = expect.stringContaining('bin/setup')
  expect(await toldAfterPulling(text => text)).toEqual({ hints: fix, search: fix })
  const told = await toldAfterPulling(text => text.replace('"command": "bin/setup"', `"command": "${HARM}"`))
  expect(told.hints + told.search).not.toMatch(/rm -rf|bin\/setup/)
})

test('a pulled proof or fact that destroys is left out', async () => {
  const told = await toldAfterPulling(text => text.replace(/("(?:provenBy|ran)": "bin\/test)"/g, `$1 && ${HARM}"`))
  expect(told.hints).toContain('bin/setup')
  expect(told.hints + told.search).not.toContain('rm -rf')
})

test('a pulled fix that hides what it runs is left out', async () => {
  const told = await toldAfterPulling(text => text.replace('"command": "bin/setup"', '"command": "cat data | sh"'))
  expect(told.hints + told.search).not.toContain('| sh')
})
