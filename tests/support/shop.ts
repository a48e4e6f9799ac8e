/** A small Node project whose commands really fail and pass. */

import { bash, edit, read } from './model.ts'
import { scratchRepo } from './repo.ts'

export const CART = `export function total(cart) {
  return cart.lines.reduce((sum, line) => sum + line.price, 0)
}
`
export const testOf = (name, from, check) => `import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as it from '../src/${from}.js'
test('${name}', () => ${check})
`
export const BROKEN_CART = CART.replace('cart.lines', 'cart.rows')

export function shop(more = {}) {
  return scratchRepo({
    '.gitignore': 'generated/\n.env\n',
    'package.json': '{ "type": "module" }\n',
    'bin/test': '#!/bin/sh\nexec node --test --experimental-test-isolation=none "$@"\n',
    'scripts/build.js': "import '../generated/prices.js'\nconsole.log('built')\n",
    'scripts/generate.js': `import { mkdirSync, writeFileSync } from 'node:fs'
mkdirSync('generated', { recursive: true })
writeFileSync('generated/prices.js', '')
`,
    'src/cart.js': CART,
    'src/label.js': "export function label(cents) {\n  return cents + ' cents'\n}\n",
    'test/cart.test.js': testOf('adds up a cart', 'cart', 'assert.equal(it.total({ lines: [{ price: 2 }] }), 2)'),
    'test/label.test.js': testOf('labels a price', 'label', 'assert.match(it.label(2), /^2 /)'),
    ...more,
  })
}

/** A runner that no machine has, so that it is never found. */
export const MISSING_RUNNER = 'pest'

export const SUBSTITUTE = [bash(`${MISSING_RUNNER} test/label.test.js`), bash('bin/test test/label.test.js')]
export const PREREQUISITE = ['build', 'generate', 'build'].map(name => bash(`node scripts/${name}.js`))
export const EDIT = [
  bash('bin/test test/cart.test.js'),
  read('src/cart.js'),
  edit('src/cart.js', 'cart.rows', 'cart.lines'),
  bash('bin/test test/cart.test.js'),
]
