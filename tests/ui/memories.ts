/** Memories for the UI to show, learned by the real plugin. */

import { tabServer } from '../../src/app/browse/requests.ts'
import { digest } from '../../src/base/text.ts'
import { Memory } from '../../src/engine/memory.ts'
import { SUMMARY } from '../../src/evidence/summaries/record.ts'
import { allRecords } from '../../src/store/records.ts'
import { saveTask } from '../../src/store/tasks.ts'
import { saveHints } from '../../src/store/telemetry.ts'
import { bash, read, says } from '../support/logs.ts'
import { callsIn, live } from '../support/sessions.ts'
import { BROKEN_CART, shop, testOf } from '../support/shop.ts'
import { ask } from '../support/store.ts'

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

/** Asks as the tab does, without DSH. */
export function asked(repo, name, fields = {}) {
  const context = { sessionId: '', cwd: repo.root, openHints: () => [], repo: async () => repo }
  return tabServer()({ ...context, withMemory: work => inMemory(repo, work) }, { name, ...fields })
}

export const GLOBS = 'Lint src/**/*.ts and lib/**/*.ts with `tsc`'
export const OPEN_TASK = 'Show prices in euros'
export const TYPE_ERROR = "TypeError: Cannot read properties of undefined (reading 'reduce')"

/**
 * A shop with a mended bug, a wrong runner that two sessions tried, two old failures of which one has lost its file,
 * a question that was answered, and work that was left red.
 */
export async function taughtShop() {
  const failing = name => testOf(`${name} coupons apply`, 'cart', `assert.fail('the \`${name}\` table is missing')`)
  const repo = shop({
    'src/cart.js': BROKEN_CART,
    'test/old.test.js': failing('old'),
    'test/gone.test.js': failing('gone'),
  })
  for (let n = 1; n <= 8; n++) repo.commit(`Update ${n}`, { 'go.mod': `${n}`, 'go.sum': `${n}` })
  repo.commit('Vendor', Object.fromEntries(['go.mod', ...Array(40).keys()].map(name => [`${name}`, 'vendored'])))
  const { run, change } = callsIn(repo)
  const wrongRunner = [run('pest test/label.test.js'), run('bin/test test/label.test.js')]
  await live(repo, [
    'Mend the cart total',
    run('bin/test test/cart.test.js'),
    read('src/cart.js', BROKEN_CART),
    change('src/cart.js', 'cart.rows', 'cart.lines'),
    run('bin/test test/cart.test.js'),
    says(
      'The total summed `cart.rows`, which no cart has. It now sums the **order lines**, in src/**/*.js and lib/**/*.js.',
    ),
  ])
  repo.commit('Mend the cart total')
  await live(repo, ['Check the price label', ...wrongRunner, says('运单标签的价格显示正确。')])
  await live(repo, [`Why does the check say\n${PASTED}`, bash('ls'), says(`The file was saved with tabs. ${MARKUP}`)])
  await live(repo, [`${MARKUP} \u001b[31m\u202Eis in the label`, ...wrongRunner])
  await live(repo, [GLOBS, run('bin/test test/old.test.js'), run('bin/test test/gone.test.js'), says('Two fail.')])
  repo.git('rm', '--quiet', 'test/gone.test.js')
  repo.commit('Drop a test')
  await live(repo, [
    OPEN_TASK,
    change('src/label.js', "cents + ' cents'", "'€' + cents"),
    run('bin/test test/label.test.js'),
    says('The test still expects cents.'),
  ])
  return repo
}

/** A hint as the released tmem stored it, with its reason in English. */
export function storeOldHint(repo, sessionId) {
  const text =
    '<tmem_repair>\nRule eqeqeq in src/**/*.js, by `npm run lint`\n-if (a == 0)\n+if (a === 0)\nSeen in:\n- src/cart.js\n</tmem_repair>'
  const said = { text, why: 'An older release wrote this.', taskId: digest('task'), memories: [digest('gone')] }
  const hint = { id: digest('hint'), time: 1e12, sessionId, kind: 'repair', chars: text.length, outcomes: [], said }
  return inMemory(repo, ({ db }) => db.write(() => saveHints(db, [hint])))
}

/** Fills a memory up to `count` tasks, with copies of its first, and adds notes. The oldest task has no date. */
export async function crowd(repo, count) {
  for (let n = 1; n <= 5; n++) await ask(repo, 'note', 'add', `Coupon rule ${n}`)
  return inMemory(repo, ({ db }) => {
    const all = allRecords(db, SUMMARY)
    const model = all.at(-1)
    const copies = Array.from({ length: count - all.length }, (_, n) => ({
      ...model,
      ...{ id: digest(`copy ${n}`), sessionId: `copy-${n}`, time: n && model.time - n * 3_600_000 },
      ...{
        intent: `Ship parcel${n} to the ${'far-away/'.repeat(n % 12)}depot`,
        prompt: n % 1000 === 7 ? `Which coupon rule ${n}?` : '',
        conclusion: '',
      },
      diff: `--- src/cart.js\n${'+a line\n'.repeat(120)}`,
    }))
    return db.write(() => {
      for (const record of copies) saveTask(db, { ...record, entries: [{ type: SUMMARY, record }] }, false)
    })
  })
}
