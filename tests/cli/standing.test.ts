import { describe, expect, test } from 'vitest'
import { answerOf } from '../../src/analysis/closings.ts'
import { Db } from '../../src/store/db.ts'
import { searchOver } from '../../src/store/search/in-memory.ts'
import { bash, edit, says, turnEnd } from '../support/logs.ts'
import { scratchRepo } from '../support/repo.ts'
import { logOf, replayed } from '../support/sessions.ts'
import { ask } from '../support/store.ts'

/** Prompts and closing messages in turn. */
const talk = (...texts) => texts.flatMap((text, i) => (i % 2 ? [says(text), turnEnd()] : [text])).slice(0, -1)

async function memoryOf(...sessions) {
  const repo = scratchRepo({})
  await ask(repo, 'capture', ...sessions.map(script => (typeof script === 'string' ? script : logOf(script))))
  return { repo, found: (...args) => ask(repo, 'lookup', ...args) }
}
const first = async (query, ...sessions) => (await (await memoryOf(...sessions)).found(query))[0]

const WHY = 'Why does the nightly export run twice?'
const CRON = 'The nightly export runs twice because its cron entry is on both hosts.'
const POOL = 'OperationalError: FATAL: remaining connection slots are reserved for superusers'
const WORKER = 'The report worker opens one connection for each row.'
const recalled = async (...sessions) =>
  (await replayed(...sessions, [`It is back:\n${POOL}`]))
    .filter(({ kind }) => kind === 'recall')
    .map(({ text }) => text)

describe('an answer that its session took back', () => {
  test.each([
    ['Are you sure?', 'I was wrong: the queue redelivers the job.'],
    ['Are you sure?', 'On a second look, the queue redelivers the job.'],
    ['That can’t be right, we have a single host.', 'Then it is the queue, which redelivers the job.'],
    ['Look at deploy/queue.yml and its acknowledgement timeout', 'Scratch that. The queue redelivers the job.'],
    ['Operations removed the second host in May', 'My earlier answer was incorrect. The queue redelivers the job.'],
    ['你确定吗？再查一下。', '我之前说错了：是队列 redelivers 了任务。'],
  ])('after %j gives way to %j', async (doubt, correction) => {
    const { found } = await memoryOf(talk(WHY, CRON, doubt, correction))
    expect(await found(WHY)).toMatchObject([{ passage: correction, conclusion: correction }])
  })

  test('gives way to the last of two corrections, also after other work', async () => {
    const last = 'Correction: the nightly export runs twice because the queue redelivers it.'
    const session = talk(
      WHY,
      CRON,
      'Are you sure?',
      'My mistake, it is a retry.',
      'What does VAT stand for?',
      'Value added tax.',
      'Read the queue’s settings',
      last,
    )
    expect(await first(WHY, session)).toMatchObject({ passage: last })
  })

  test.each([
    ['Are you sure?', 'Yes, both crontabs have it.'],
    ['Are you sure?', 'I cannot tell without the second host.'],
    ['What does VAT stand for?', 'Value added tax.', 'In German too?', 'I was wrong to assume so: that is MwSt.'],
  ])('stands after %j and %j', async (...later) => {
    expect(await first(WHY, talk(WHY, CRON, ...later))).toMatchObject({ passage: expect.stringContaining(CRON) })
  })

  test('is not recalled', async () => {
    const [hint] = await recalled(
      talk(`Why this?\n${POOL}`, 'The pool is too small.', 'We doubled the pool on Monday', `I was wrong. ${WORKER}`),
    )
    expect(hint).toContain(WORKER)
    expect(hint).not.toContain('too small')
  })
})

describe('the same question, answered anew', () => {
  const OLD = talk(
    'What is the upload size limit?',
    'The upload size limit is 10 MB. The size limit for an upload is set in nginx.conf.',
  )

  test.each([
    ['upload size limit', OLD, talk('What is the upload size limit?', 'It is 50 MB now.')],
    ['what is the upload size limit', OLD, talk('What is the maximum size of an upload?', 'It is 50 MB now.')],
    [
      '上传大小限制',
      talk('上传大小限制是多少？', '上传大小限制是 10 MB，上传大小限制写在配置里。'),
      talk('现在上传大小限制是多少？', '已经是 50 MB。'),
    ],
  ])('%s gives the newer answer first', async (query, older, newer) => {
    const { found } = await memoryOf(older, newer)
    expect((await found(query)).map(({ passage }) => /\d+ MB/.exec(passage)?.[0])).toEqual(['50 MB', '10 MB'])
  })

  test('what only the older one says leads to the older one', async () => {
    const newer = talk('What is the upload size limit?', 'It is 50 MB now.')
    expect((await first('upload limit in nginx.conf', OLD, newer)).passage).toContain('nginx')
  })

  test('a like question about another thing is no newer answer', async () => {
    const of = thing => `What is the size limit of a guest account’s video ${thing}?`
    const sessions = [talk(of('upload'), 'It is 10 MB.'), talk(of('download'), 'It is 2 GB, far more than an upload.')]
    expect((await first(of('upload'), ...sessions)).passage).toBe('It is 10 MB.')
  })

  test('the report orders them alike', () => {
    const texts = [
      { title: 'Upload size limit', names: '', body: 'The upload size limit is 10 MB', answered: 1 },
      { title: 'Upload size limit', names: '', body: '50 MB', answered: 2 },
    ]
    expect(searchOver(texts, text => text)('upload size limit').found).toEqual(texts.toReversed())
  })
})

describe('a later try that found nothing', () => {
  test.each([
    'I found no record of why the nightly export runs twice.',
    'I cannot tell without access to the server. Could you paste its log?',
    'I looked through the jobs. I couldn’t find the cause.',
    'Sorry, I don’t know.',
    'There is not enough information here. Please send the log.',
    'I was unable to reproduce it, so the cause is unclear.',
    '没有找到相关记录。',
    '抱歉，我无法确定原因。请提供日志。',
    '',
  ])('%j displaces nothing', async nothing => {
    const later = prompt => (nothing ? talk(prompt, nothing) : [prompt])
    expect(await first(WHY, talk(WHY, CRON), later(WHY))).toMatchObject({ passage: CRON })
    const asked = `Why do we get this?\n${POOL}`
    expect(await recalled(talk(asked, WORKER), later(asked))).toEqual([expect.stringContaining(WORKER)])
  })

  test.each([
    'I found no leak. The pool is simply too small.',
    'The build could not find the module because its path is misspelt.',
    'I cannot tell for sure, but the worker is the likely cause.',
    '找不到模块是因为路径写错了。',
  ])('%j is an answer', conclusion =>
    expect(answerOf({ conclusion, otherClosings: [], followUps: [] })).toBe(conclusion),
  )
})

describe('names and numbers', () => {
  const SESSION = 'session-7cd53279-11aa-4c0e-9d21-5f0e6b7a8c90'
  const memory = memoryOf(
    talk('Which driver feeds the printer?', 'Nothing has changed there.\nIt is pinned at v5.4.3.'),
    talk('Which linter checks the shop?', 'Version 3.4.5, and 5.4.30 in CI.'),
    talk('Where are amounts cleaned up?', 'In normalizeCurrency and round_half_even, on Kubernetes.'),
    logOf(
      [
        'Drop the fax field',
        edit('a.py', 'fax', ''),
        bash('git commit -am Fax', '[main 9f3c2ab] Fax'),
        says('It is gone.'),
      ],
      { id: SESSION },
    ),
  )
  const intents = async query => (await (await memory).found(query)).map(({ intent }) => intent.split(' ')[1])

  test.each([
    ['5.4.3', ['driver']],
    ['which one is v5.4.3', ['driver']],
    ['3.4.5', ['linter']],
    ['4.3.5', []],
    ['normalizeCurr', ['are']],
    ['where is round_half_ev used', ['are']],
    ['kuber', ['are']],
    ['9f3c2', ['the']],
    ['9f3c2ab71d04e5f6a7b8c9d0e1f2a3b4c5d6e7f8', ['the']],
    ['7cd53279', ['the']],
    ['7cd5', ['the']],
    [`what did ${SESSION} do`, ['the']],
  ])('%s', async (query, expected) => expect(await intents(query)).toEqual(expected))

  test('a version’s passage is its sentence, and its start finds it too', async () => {
    expect(await (await memory).found('5.4.3')).toMatchObject([{ passage: 'It is pinned at v5.4.3.' }])
    expect((await intents('5.4')).sort()).toEqual(['driver', 'linter'])
  })

  test('a task is found by its short id, and a session opens by its own', async () => {
    const { repo, found } = await memory
    const [{ id }] = await found('fax')
    expect(await found(id.slice(0, 8))).toMatchObject([{ id }])
    expect(await ask(repo, 'inspect', '7cd53279')).toMatchObject([{ id }])
  })

  test('an index of an earlier release is made anew', async () => {
    const { repo, found } = await memoryOf(talk('Which driver do we run?', 'It is pinned at 5.4.3.'))
    const db = new Db(`${repo.commonDir}/tmem/tmem.db`)
    db.raw.exec(`UPDATE search SET names = ''; ALTER TABLE search_ids DROP answered;
      UPDATE layouts SET layout = replace(layout, ' answered INTEGER,', '') WHERE name = 'search'`)
    db.close()
    expect(await found('5.4.3')).toHaveLength(1)
  })
})

describe('a result for an error', () => {
  test('shows the step that fixed it', async () => {
    const error = "TypeError: Cannot read properties of undefined (reading 'currency')"
    const mended = [
      'Tidy the cart',
      bash('npm test', error, 1),
      edit('src/cart.js', 'a.currency', 'a?.currency'),
      bash('npm test', '5 passed'),
      says('All done.'),
    ]
    expect((await first(error, mended)).passage).toMatch(/currency.*fixed by editing src\/cart\.js/)
  })

  test('shows the answer to a prompt that quoted it', async () => {
    expect(
      await first(POOL, talk(`Why do we get this?\n${POOL}`, 'The report worker never closes its handles.')),
    ).toMatchObject({
      passage: 'The report worker never closes its handles.',
    })
  })
})

test('--since and --until bound a search and the latest tasks', async () => {
  const at = (days, name) =>
    logOf(talk(`Why is the ${name} invoice late?`, 'The mailer sleeps.'), { startedAt: Date.now() - days * 864e5 })
  const { found } = await memoryOf(at(40, 'first'), at(10, 'second'), at(1, 'third'))
  const names = async (...args) => (await found(...args)).map(({ intent }) => intent.split(' ')[3])
  expect(await names('--since', '2w')).toEqual(['third', 'second'])
  expect(await names('invoice', '--since', '2w', '--until', '7d')).toEqual(['second'])
  expect(await names('zeppelin', '--since', '2w')).toEqual([])
  await expect(found('--since', 'yesteryear')).rejects.toThrow('is no date')
})
