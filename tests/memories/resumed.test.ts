import { expect, test } from 'vitest'
import { apply } from '../../src/plugin/index.ts'
import { hostFor } from '../support/hooks.ts'
import { compaction, hint, prompt, turnEnd } from '../support/logs.ts'
import { passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { callsIn, live, nextSession, ofKind, turn } from '../support/sessions.ts'

test('a resumed session hears a recall again only after a compaction', async () => {
  const repo = scratchRepo({ 'shop/price.py': 'cents = 1\n', 'shop/invoice.py': 'cents = 1\n' })
  const changes = ['shop/price.py', 'shop/invoice.py'].map(path => callsIn(repo).change(path, '1', '2'))
  await live(repo, ['Round prices to whole cents', changes, passes()])
  const [recall] = ofKind(await live(repo, ['Look at shop/price.py']), 'recall')
  const recallsAfter = async (...earlier) => {
    const host = hostFor(apply)
    const before = [prompt('Look at shop/price.py'), hint(recall), ...earlier, turnEnd()]
    const given = await host.open(nextSession({ cwd: repo.root }), before).play(turn(['Explain shop/price.py to me']))
    await host.close()
    return ofKind(
      given.map(({ text }) => text),
      'recall',
    )
  }
  expect(await recallsAfter()).toEqual([])
  expect(await recallsAfter(compaction())).toEqual([recall])
})
