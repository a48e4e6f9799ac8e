import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { apply } from '../../src/plugin/index.ts'
import { hostFor } from '../support/hooks.ts'
import { says } from '../support/logs.ts'
import { scratchRepo } from '../support/repo.ts'
import { callsIn, live, nextSession } from '../support/sessions.ts'
import { ask } from '../support/store.ts'

const PRICE = `export function tax(net) {
  const rate = 19
  return net * rate
}

export function round(gross) {
  return Math.floor(gross)
}
`
const TASKS = [
  ['Lower the tax rate for books', 'rate = 19', 'rate = 7', 'Books have the reduced rate.'],
  ['Round halves to the nearest cent', 'Math.floor', 'Math.round', 'Flooring lost a cent on each invoice.'],
  ['Read the tax rate from the settings', 'rate = 7', 'rate = settings.rate', 'The rate changes each year.'],
]
const [LOWER, ROUND, READ] = TASKS.map(([intent]) => intent)

async function worked() {
  const repo = scratchRepo({ 'src/price.js': PRICE, 'src/other.js': '' })
  for (const [intent, from, to, said] of TASKS)
    await live(repo, [intent, callsIn(repo).change('src/price.js', from, to), says(said)])
  repo.git('commit', '-qam', 'Prices')
  return { repo, why: async (...args) => (await ask(repo, 'why', ...args)).map(({ intent }) => intent) }
}

describe('why', () => {
  const memory = worked()

  test('names a file’s tasks, newest first, with their conclusions', async () => {
    expect(await ask((await memory).repo, 'why', 'src/price.js')).toEqual(
      TASKS.toReversed().map(([intent, , , conclusion]) => ({
        id: expect.any(String),
        intent,
        sessionId: expect.any(String),
        time: expect.any(Number),
        conclusion,
        isWrong: false,
      })),
    )
  })

  test.each([
    ['src/price.js:2', [READ, LOWER]],
    ['src/price.js:7:10', [ROUND]],
    ['./src/price.js:8', [ROUND]],
    ['src/price.js:5', []],
    ['src/price.js:1-7', [READ, ROUND, LOWER]],
    ['src/', [READ, ROUND, LOWER]],
    ['.', [READ, ROUND, LOWER]],
    ['price.js', [READ, ROUND, LOWER]],
    ['src/other.js', []],
  ])('%s leads to %j', async (place, intents) => {
    expect(await (await memory).why(place)).toEqual(intents)
  })

  test.each([
    ['src/price.js:99', 'no line 99 in src/price.js, which has 8 lines'],
    ['src/price.js:2-99', 'no line 99'],
    ['src/price.js:0', 'no line 0'],
    ['src/none.js', 'does not exist'],
    ['src:3', 'has no lines'],
    ['../elsewhere.js', 'outside the repository'],
  ])('%s is refused', async (place, cause) => {
    await expect((await memory).why(place)).rejects.toThrow(cause)
  })

  test('tmem_search gives the same for a file, and a session’s id opens', async () => {
    const { repo } = await memory
    const host = hostFor(apply)
    const session = host.open(nextSession({ cwd: repo.root }))
    const answer = await session.callTool('tmem_search', { file: 'src/price.js:7', query: 'zeppelin' })
    expect(answer).toContain('Flooring lost a cent')
    expect(answer).not.toContain(LOWER)
    expect(await session.callTool('tmem_search', {})).toMatch(new RegExp(`${READ}.*${ROUND}.*${LOWER}`, 's'))
    const [, id] = /Session (\S+)/.exec(answer)
    expect(await session.callTool('tmem_expand', { id })).toContain('Flooring lost a cent')
    expect(await ask(repo, 'inspect', id)).toMatchObject([{ intent: ROUND }])
    await host.close()
  })
})

test('why follows a rename, by hand, staged and committed', async () => {
  const { repo, why } = await worked()
  renameSync(join(repo.root, 'src/price.js'), join(repo.root, 'src/money.js'))
  for (const step of [[], ['add', '-A'], ['commit', '-qm', 'Rename']]) {
    if (step.length > 0) repo.git(...step)
    expect(await why('src/money.js:7'), step.join(' ')).toEqual([ROUND])
  }
  expect(await why('src/price.js')).toHaveLength(3)
})

test('why names no task of a namesake, and takes a folder that is gone', async () => {
  const repo = scratchRepo({ 'Cargo.toml': 'v', 'a/Cargo.toml': 'v', 'b/Cargo.toml': 'v' })
  for (const crate of ['a', 'b'])
    await live(repo, [`Bump crate ${crate}`, callsIn(repo).change(`${crate}/Cargo.toml`, 'v', 'w')])
  expect(await ask(repo, 'why', 'Cargo.toml')).toEqual([])
  repo.git('rm', '-qrf', 'a', 'Cargo.toml')
  await expect(ask(repo, 'why', 'Cargo.toml')).rejects.toThrow('may be a/Cargo.toml, b/Cargo.toml')
  expect(await ask(repo, 'why', 'a')).toMatchObject([{ intent: 'Bump crate a' }])
})
