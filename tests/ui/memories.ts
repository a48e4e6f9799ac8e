/** Memories for the UI to show, learned by the real plugin. */

import { digest } from '../../src/base/text.ts'
import { Memory } from '../../src/engine/memory.ts'
import { SUMMARY } from '../../src/memories/summaries/record.ts'
import { allRecords } from '../../src/store/records.ts'
import { saveTask } from '../../src/store/tasks.ts'
import { bash, read, says } from '../support/logs.ts'
import { callsIn, live } from '../support/sessions.ts'
import { BROKEN_CART, shop } from '../support/shop.ts'

export const MARKUP = '</script><img src=x onerror=console.log(1)><b>bold</b> &amp; {{x}} {n} $& [link](javascript:1)'
export const PASTED = '× Formatter would have printed the following content:'

export async function inMemory(repo, work) {
  const memory = await Memory.open(repo, { patienceMs: 5000, note() {} })
  try {
    return await work(memory)
  } finally {
    memory.close()
  }
}

/** A shop with a mended bug, a wrong runner, a question that was answered, and one session that was given hints. */
export async function taughtShop() {
  const repo = shop({ 'src/cart.js': BROKEN_CART })
  for (let n = 1; n <= 8; n++) repo.commit(`Update ${n}`, { 'go.mod': `${n}`, 'go.sum': `${n}` })
  const { run, change } = callsIn(repo)
  const wrongRunner = [run('pest test/label.test.js'), run('bin/test test/label.test.js')]
  await live(repo, [
    'Mend the cart total',
    run('bin/test test/cart.test.js'),
    read('src/cart.js', BROKEN_CART),
    change('src/cart.js', 'cart.rows', 'cart.lines'),
    run('bin/test test/cart.test.js'),
    says('The total summed `cart.rows`, which no cart has. It now sums the order lines.'),
  ])
  repo.commit('Mend the cart total')
  await live(repo, ['Check the price label', ...wrongRunner, says('运单标签的价格显示正确。')])
  await live(repo, [`Why does the check say\n${PASTED}`, bash('ls'), says(`The file was saved with tabs. ${MARKUP}`)])
  await live(repo, [`${MARKUP} \u001b[31m\u202Eis in the label`, ...wrongRunner])
  return repo
}

/** Fills a memory up to `count` tasks, with copies of its first. The oldest has no date. */
export function crowd(repo, count) {
  return inMemory(repo, ({ db }) => {
    const all = allRecords(db, SUMMARY)
    const model = all.at(-1)
    const copies = Array.from({ length: count - all.length }, (_, n) => ({
      ...model,
      ...{ id: digest(`copy ${n}`), sessionId: `copy-${n}`, time: n && model.time - n * 3_600_000 },
      ...{ intent: `Ship parcel${n} to the ${'far-away/'.repeat(n % 12)}depot`, prompt: '', conclusion: '' },
    }))
    return db.write(() => {
      for (const record of copies) saveTask(db, { ...record, entries: [{ type: SUMMARY, record }] }, false)
    })
  })
}
