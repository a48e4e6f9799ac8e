import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { repoAt, type ScratchRepo, scratchDir } from '../tests/support/repo.ts'

const FILES = {
  '.gitignore': 'generated/\n',
  'package.json': `${JSON.stringify({ type: 'module', scripts: { generate: 'node tools/generate.js' } }, null, 2)}\n`,
  'README.md': '# Shop\n\nThe tests run with `bin/test`.\n',
  'bin/test': '#!/bin/sh\nexec node --test --test-reporter=spec --experimental-test-isolation=none test/*.js\n',
  'tools/generate.js': `import { mkdirSync, writeFileSync } from 'node:fs'

mkdirSync('generated', { recursive: true })
writeFileSync('generated/prices.js', 'export const PRICES = { tea: 250, jam: 400 }\\n')
`,
  'src/cart.js': `import { PRICES } from '../generated/prices.js'

export function total(cart) {
  return cart.rows.reduce((sum, item) => sum + PRICES[item], 0)
}
`,
  'src/legacy.js': 'export function oldTotal(cart) {\n  return cart.sum\n}\n',
  'test/shop.js': `import assert from 'node:assert/strict'
import { test } from 'node:test'
import { total } from '../src/cart.js'
import { label } from '../src/label.js'

test('adds up a cart', () => assert.equal(total({ items: ['tea', 'jam'] }), 650))
test('labels a price', () => assert.match(label(250), /^250 /))
`,
}

/** A project with its own test script, a generated module, a bug, and two files that always change together. */
export function makeShop(): ScratchRepo {
  const shop = repoAt(join(scratchDir(), 'shop'))
  mkdirSync(shop.root)
  shop.git('init', '--quiet', '--initial-branch=main')
  shop.commit('Open the shop', FILES)
  for (const unit of ['pence', 'p', 'c', 'Cents', 'cents']) {
    shop.commit(`Label prices in ${unit}`, {
      'src/label.js': `export function label(price) {\n  return [price, '${unit}'].join(' ')\n}\n`,
      'docs/prices.md': `A price reads "250 ${unit}".\n`,
    })
  }
  return shop
}
