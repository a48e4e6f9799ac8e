import { expect, test } from 'vitest'
import { edit, read, says } from '../support/logs.ts'
import { scratchRepo } from '../support/repo.ts'
import { logOf } from '../support/sessions.ts'
import { ask } from '../support/store.ts'

const REASON = 'The nightly export ran twice because cron and the scheduler both started it.'
const SESSIONS = {
  export: [
    'Look into the duplicate rows in the warehouse',
    read('jobs/export.py'),
    says(`I read the jobs.\n\n${REASON}`),
  ],
  cache: [
    'Speed up the product page',
    edit('web/page.ts', 'load()', 'memoizedCatalogue()'),
    says('The page now keeps its catalogue in Redis for a minute.'),
  ],
  login: ['修复登录页面的问题', edit('web/a.ts', 'a', 'b'), says('验证码过期是因为服务器时区不对，已改为 UTC。')],
  stock: ['支付回调会重复扣库存', says('通知会重试，而回调没有做幂等，所以很慢。')],
  webhook: ['Verify the signatures of GitHub webhooks', says('Each webhook is checked with HMAC before it is parsed.')],
}

const memory = (async () => {
  const repo = scratchRepo({})
  await ask(repo, 'capture', ...Object.entries(SESSIONS).map(([id, script]) => logOf(script, { id })))
  return repo
})()
const found = async (...args) => (await ask(await memory, 'lookup', ...args)).map(({ sessionId }) => sessionId)

test.each([
  ['why was the nightly export running twice, some weird cron thing', 'export'],
  ['"ran twice"', 'export'],
  ['validate signatures', 'webhook'],
  ['made the product page fast', 'cache'],
  ['memoizedCatalogue', 'cache'],
  ['为什么用 Redis 缓存 catalogue', 'cache'],
  ['验证码为什么会过期', 'login'],
  ['上次服务器时区的问题是怎么解决的', 'login'],
  ['somehow the export got started by cron although something else did too', 'export'],
  ['库存被扣了两次是什么原因', 'stock'],
  ['慢', 'stock'],
  ['./web/a.ts', 'login'],
])('%s finds its session first', async (query, session) => {
  expect((await found(query))[0]).toBe(session)
})

test.each([
  'how are the signatures of Bitbucket webhooks verified by Keycloak',
  '用 Terraform 部署的脚本',
  '支付退款的流程',
  'warehouse robots',
  'translate the page into Spanish',
])('%s finds nothing', async query => {
  expect(await found(query)).toEqual([])
})

test('a result has its date, its conclusion and the passage that answers', async () => {
  expect(await ask(await memory, 'lookup', 'export twice')).toMatchObject([
    { time: expect.any(Number), conclusion: expect.stringContaining('I read the jobs'), passage: REASON },
  ])
})

test('with no words the latest tasks are given, and with a file and no matching words that file’s', async () => {
  expect(await found('--limit', '2')).toEqual(['webhook', 'stock'])
  expect(await found('zeppelin', '--file', 'web/page.ts')).toEqual(['cache'])
})
