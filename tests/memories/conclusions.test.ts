import { execFileSync } from 'node:child_process'
import { describe, expect, test } from 'vitest'
import { leftOf } from '../../src/evidence/summaries/left.ts'
import { LONGEST } from '../../src/evidence/summaries/record.ts'
import { bash, call, edit, event, read, says, turnEnd } from '../support/logs.ts'
import { mend, passes } from '../support/outputs.ts'
import { isolatedEnv, scratchRepo } from '../support/repo.ts'
import { lessonsIn, live, logOf } from '../support/sessions.ts'
import { ask, summaries } from '../support/store.ts'

const summaryOf = async (script, options = {}) => (await lessonsIn(logOf(script, options)))[0].summary
const texts = (...parts) => parts.map(text => ({ type: 'text', text }))

describe('the conclusion', () => {
  test.each([0, 1, 2, 3, 4])('is the message that closes the turn, in format %i', async format => {
    const script = [says('Let me look.'), mend, says('The cart has lines, not rows.')]
    expect(await summaryOf(script, { format, zstd: true })).toMatchObject({
      conclusion: 'The cart has lines, not rows.',
      isCutShort: false,
    })
  })

  test('is none where the turn was cut short', async () => {
    expect(await summaryOf([says('Let me look.'), mend])).toMatchObject({ conclusion: '', isCutShort: true })
  })

  test('holds no reasoning', async () => {
    const content = [{ type: 'reasoning', text: 'Hm.' }, ...texts('Renamed.')]
    expect((await summaryOf([mend, event('assistant/message', { message: { content } })])).conclusion).toBe('Renamed.')
  })

  test('is that of the work, and not of its commit', async () => {
    const commit = bash('git commit -am "Use lines"', '[fix/cart 1a2b3c4] Use lines\n 1 file changed')
    const script = [mend, says('Half done.'), turnEnd(), 'continue', passes(), says('Rows are gone.'), turnEnd()]
    expect(await summaryOf([...script, 'commit this', commit, says('Committed.')])).toMatchObject({
      conclusion: 'Rows are gone.',
      otherClosings: ['Half done.', 'Committed.'],
      followUps: ['continue', 'commit this'],
      branch: 'fix/cart',
      commits: [{ id: '1a2b3c4', subject: 'Use lines' }],
    })
  })

  test('is that of most of the work, and not of a touch-up or of a step that never came', async () => {
    const conclusion = 'The cart has lines and not rows since the migration, so the total and the label read those.'
    const work = [mend, edit('shop/label.py', 'rows', 'lines'), says(conclusion), turnEnd()]
    const touchUp = ['fix lint', edit('shop/label.py', 'import os', ''), says('Dropped an unused import.'), turnEnd()]
    const stopped = ['continue', passes(), says('The suite is green. Now the changelog entry for it:')]
    expect(await summaryOf([...work, ...touchUp, ...stopped])).toMatchObject({ conclusion })
  })

  test.each([
    ['a word of the user', ['hm', says('Is anything unclear about the change?')]],
    ['a commit, however it was asked for', ['comit', bash('git commit -am Lines'), says('It went in as 1a2b3c4.')]],
    ['a job that ended', [bash('cat build.log'), says('Built.')]],
  ])('stays that of the work after %s', async (_name, later) => {
    const conclusion = 'The cart has lines, not rows.'
    expect(await summaryOf([mend, says(conclusion), turnEnd(), ...later])).toMatchObject({
      conclusion,
      otherClosings: [later.at(-1).text],
    })
  })

  test.each([
    ['empty', ' \n', ''],
    ['binary', '\0\uFFFD\x01PNG\0\0'.repeat(500), ''],
    ['full of escapes', '\x1b[31mRed\x1b[0m\0 text', 'Red text'],
  ])('that is %s loses nothing else', async (_name, text, conclusion) => {
    expect(await summaryOf([mend, says(text)])).toMatchObject({ conclusion, files: [{ path: 'shop/cart.py' }] })
  })

  test('that is huge keeps its start and its end, and no secret at either cut', async () => {
    const key = `sk-${'a1B2'.repeat(8)}`
    const { conclusion } = await summaryOf([mend, says(`Start. ${`😀 ${key} `.repeat(30_000)} Docs still need it.`)])
    expect(conclusion.length).toBeLessThanOrEqual(LONGEST.conclusion)
    expect(conclusion).toMatch(/^Start\..*Docs still need it\.$/s)
    expect(conclusion).not.toMatch(/a1B2|sk-/)
    expect(conclusion.isWellFormed()).toBe(true)
  })
})

test('the plugin and capture both keep answers, with their sources and subagents’ reports', async () => {
  const relayed = (kind, ...parts) => event('user/message', { id: kind, source: { kind }, content: texts(...parts) })
  const script = [
    'How is tax worked out?',
    read('shop/cart.py'),
    read('shop/tax.py'),
    call('subagent', { prompt: 'Find the rate' }, 'The rate is 19.'),
    call('subagent', { prompt: 'Find the callers' }, 'started subagent s2'),
    relayed('subagent-report', 'Background subagent s2 reported:', 'Two callers.'),
    relayed('subagent-settled', 'It finished.', 'It left no closing message.'),
    says('A flat rate, in tax.py.'),
    turnEnd(),
    'What does VAT stand for?',
    says('Value added tax.'),
  ]
  const [watched, captured] = [scratchRepo(), scratchRepo()]
  await live(watched, script)
  await ask(captured, 'capture', logOf(script))
  for (const repo of [watched, captured]) {
    expect(summaries(repo)).toMatchObject([
      {
        conclusion: 'A flat rate, in tax.py.',
        sources: ['shop/tax.py', 'shop/cart.py'],
        reports: ['The rate is 19.', 'Two callers.'],
      },
      { conclusion: 'Value added tax.', stepCount: 0 },
    ])
  }
})

test('a captured task has the branch that was checked out at its time', async () => {
  const repo = scratchRepo({ 'a.py': '' })
  const inAnHour = Date.now() + 3_600_000
  const env = isolatedEnv({ GIT_COMMITTER_DATE: `@${Math.round(inAnHour / 1000)} +0000` })
  execFileSync('git', ['switch', '--quiet', '-c', 'later'], { cwd: repo.root, env })
  const logs = [1000, Date.now(), inAnHour].map(startedAt => logOf([mend], { cwd: repo.root, startedAt }))
  await ask(repo, 'capture', ...logs)
  expect(summaries(repo).map(({ branch }) => branch)).toEqual(['', 'main', 'later'])
})

test('an amended commit takes the place of the first, and one in another repository is none', async () => {
  const { commits, branch } = await summaryOf([
    bash('git commit -m One', '[main (root-commit) 1111111] One'),
    bash('git commit --amend -m Two', '[main 2222222] Two'),
    bash('cd /tmp/try && git commit -m Three', '[demo 3333333] Three'),
  ])
  expect({ commits, branch }).toEqual({ commits: [{ id: '2222222', subject: 'Two' }], branch: 'main' })
})

test.each([
  ['Done.\n\n## Next steps\n1. Migrate\n  - first staging\n2. Deploy\n\n## Files\n- a.ts', ['Migrate', 'Deploy']],
  ['It works. The docs still need an update.', ['The docs still need an update.']],
  ["I haven't run the e2e tests.", ["I haven't run the e2e tests."]],
  ['已修复合计。还需要更新文档。', ['还需要更新文档。']],
  ['**Intentionally deferred:**\n- Cache the table', ['Cache the table']],
  ['Still needs a cast, but now passes the array.', []],
  ['It keeps the ids because those still need them.', []],
  ['Remaining: none.', []],
  ['If it still fails, look at the log.', []],
  ['A draft is a post that is not yet published.', []],
  ['The import is still needed for `slug()`.', []],
  ['```\n// TODO: not yet\n```\nAll done.', []],
  ['The icon is left of the label.', []],
])('what is left after %j', (conclusion, left) => expect(leftOf({ conclusion, openTodos: [] })).toEqual(left))
