import { describe, expect, test } from 'vitest'
import { isFollowUp } from '../../src/analysis/task/prompts.ts'
import { titleOf } from '../../src/analysis/task/title.ts'

const BEFORE =
  'Fix the cart\nTwo options: 1. round each line, 2. round the total. Shall I push, or go on with the tests?'

describe('a prompt', () => {
  test.each([
    '1+2',
    'can you fix issue 1',
    'Create a PR',
    'yes',
    'Option B',
    "yeah let's do both",
    'commit this, then push + a draft PR',
    'commit with the message "Round invoice amounts"',
    'lint is still failing',
    'yes, round the total',
    '继续',
    '好的，提交代码并推送',
    '用第二个方案',
  ])('%j follows up', text => expect(isFollowUp(text, BEFORE)).toBe(true))

  test.each([
    'Push notifications crash on Android',
    'Commit messages lose their trailers',
    'Continue button is hidden on phones',
    'Amend the invoice template',
    'Resume, in the uploader, skips chunks',
    'OK, now add a dark theme',
    'No, the login page is broken',
    'commit this and add a dark theme',
    'Fix issue #412',
    'Fix login',
    'Round line 2 of the cart',
    '推送通知崩溃了',
    '提交表单时报错',
    '好的，现在添加深色主题',
  ])('%j is a new request', text => expect(isFollowUp(text, BEFORE)).toBe(false))
})

test.each([
  ['Round prices to cents', 'Use integers', 'Prices are whole cents now.', 'Round prices to cents'],
  ['Upgrade to Node 18', 'Bump', '', 'Upgrade to Node 18'],
  ['Fix login', '', 'The session cookie was lost.', 'Fix login'],
  ['got this feedback:\nRefunds are counted twice', '', '', 'Refunds are counted twice'],
  ['1+2', 'Round each line', 'Both are done.', 'Round each line'],
  [
    'can you fix issue 1',
    '',
    "Done! Here's a summary:\n\n**Refunds** no longer count twice. Anything else?",
    'Refunds no longer count twice.',
  ],
  ['https://example.com/issues/7', '', '## Cache the tax table per country', 'Cache the tax table per country'],
  ['继续', '', '购物车合计不再重复计算退款。', '购物车合计不再重复计算退款。'],
  ['Create a PR', '', '', 'Create a PR'],
])('a task asked as %j, committed as %j and closed with %j is titled %j', (prompt, subject, conclusion, title) => {
  expect(titleOf({ prompt, commits: subject ? [{ id: '1a2b3c4', subject }] : [] }, conclusion)).toBe(title)
})

test.each([
  ['ok, can you add a dark theme please?', '', 'Done.', 'Add a dark theme'],
  ['hmm, I think the refund total is off', 'Count refunds once', '', 'Count refunds once'],
  [
    'why is the refund total off?',
    '',
    "Each refund has two rows.\nI've merged the refund rows before summing the total.",
    'Merged the refund rows before summing the total.',
  ],
  ['we lose the cart on reload', '', 'The cart now survives a reload.', 'The cart now survives a reload.'],
  ['but we lose the cart on reload', '', 'Done.', 'We lose the cart on reload'],
])(
  'a change that came of the remark %j, committed as %j and closed with %j is titled %j',
  (prompt, subject, said, title) => {
    expect(titleOf({ prompt, commits: subject ? [{ id: '1a2b3c4', subject }] : [] }, said, true)).toBe(title)
  },
)

test('a question that changed nothing stays a question', () => {
  expect(titleOf({ prompt: 'so can we refund a cart twice?', commits: [] }, 'No.')).toBe('Can we refund a cart twice?')
})
