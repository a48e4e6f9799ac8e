/** A small Node project whose commands really fail and pass, and ways to look at what tmem made of it. */

import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runCommand } from '../../src/cli/program.ts'
import { bash, edit, read } from '../support/model.ts'
import { scratchRepo } from '../support/repo.ts'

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

/** What a CLI command prints with `--json`. It runs in this process. */
export async function ask({ root }, ...args) {
  const lines = []
  const fail = problem => {
    throw new Error(problem)
  }
  await runCommand([...args, '--json'], { cwd: root, out: line => lines.push(line), note() {}, fail })
  return JSON.parse(lines.join('\n'))
}

/** The stored records of one table, oldest first. */
export function stored({ commonDir }, table, column = 'data') {
  const db = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(join(commonDir, 'tmem/tmem.db'))
  try {
    return db
      .prepare(`SELECT ${column} AS it FROM ${table} ORDER BY rowid`)
      .all()
      .map(row => JSON.parse(row.it))
  } finally {
    db.close()
  }
}

export const summaries = repo => stored(repo, 'tasks', 'summary').sort((a, b) => a.time - b.time)
export const pathsOf = summary => summary.files.map(file => file.path).sort()

/** Every byte that tmem has written for a repository. */
export function allWritten({ root, commonDir }) {
  return [join(commonDir, 'tmem'), join(root, '.tmem')]
    .flatMap(folder => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter(entry => entry.isFile())
    .map(entry => readFileSync(join(entry.parentPath, entry.name), 'latin1'))
    .join('\n')
}
