/** An older release drew other bounds around tasks. Reading its logs again must double nothing, and revive nothing. */

import { expect, test } from 'vitest'
import { digest } from '../../src/base/text.ts'
import { tasksIn } from '../../src/engine/feed-log.ts'
import { learn } from '../../src/engine/learn.ts'
import { RECORD_TYPES } from '../../src/memories/index.ts'
import { apply } from '../../src/plugin/index.ts'
import { choose } from '../../src/store/choices.ts'
import { scratchDb } from '../../src/store/open.ts'
import { saveTask } from '../../src/store/tasks.ts'
import { hostFor } from '../support/hooks.ts'
import { eventsOf, prompt, read, says, turnEnd, writeLog } from '../support/logs.ts'
import { scratchDir, scratchRepo } from '../support/repo.ts'
import { live, nextSession } from '../support/sessions.ts'
import { allWritten, ask, summaries } from '../support/store.ts'

/** Format 1 took the second prompt into the first task, and made a task of the third. */
const PROMPTS = ['Fix the cart total', 'Push notifications crash', 'Create a PR']
const SCRIPT = PROMPTS.flatMap(text => [prompt(text), read('a.py'), turnEnd()])
const IDS = eventsOf({ id: 's' }, SCRIPT).events.flatMap(({ type, data }) =>
  type === 'user/message' ? digest('s', data.id) : [],
)

test.each([
  ['knows nothing', {}, [[0], [1, 2]]],
  ['has both tasks', { 0: 2, 2: 1 }, [[0, 1], [2]]],
  ['forgot the first', { 0: 'forgotten', 2: 1 }, [[0, 1], [2]]],
  ['forgot the last', { 0: 2, 2: 'forgotten' }, [[0, 1], [2]]],
  ['has them as they are now drawn', { 0: 1, 1: 2 }, [[0], [1, 2]]],
])('where the store %s, prompts keep to their tasks', async (_name, known, groups) => {
  const log = writeLog(scratchDir(), { id: 's' }, SCRIPT)
  const db = scratchDb(RECORD_TYPES)
  const [any] = await Array.fromAsync(tasksIn(log))
  for (const [i, steps] of Object.entries(known)) {
    if (steps === 'forgotten') choose(db, 'forgotten', IDS[i], '')
    else saveTask(db, await learn({ ...any, id: IDS[i], steps: Array(steps).fill(any.steps[0]) }), false)
  }
  const tasks = await Array.fromAsync(tasksIn(log, undefined, db))
  expect(tasks.map(task => task.turns.map(turn => PROMPTS.indexOf(turn.prompt)))).toEqual(groups)
  expect(tasks.map(task => task.id)).toEqual(groups.map(([first]) => IDS[first]))
})

test('a forgotten task stays forgotten when its session goes on', async () => {
  const repo = scratchRepo()
  const options = nextSession({ cwd: repo.root })
  const earlier = [prompt('Plan the zanzibar takeover'), read('a.py'), says('Zanzibar is planned.')]
  await live(repo, earlier, options)
  await ask(repo, 'forget', summaries(repo)[0].id)

  const host = hostFor(apply)
  await host
    .open(options, [...earlier, turnEnd()])
    .play([
      prompt('continue'),
      read('b.py'),
      says('More on zanzibar.'),
      turnEnd(),
      prompt('Explain the tax rules'),
      turnEnd(),
    ])
  await host.close()
  expect(summaries(repo).map(({ intent }) => intent)).toEqual(['Explain the tax rules'])
  expect(allWritten(repo)).not.toMatch(/zanzibar/i)
})
