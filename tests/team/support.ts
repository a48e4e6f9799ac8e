/** A repository whose history shows all that the scripts here teach, and ways to share from it. */

import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { fails, mend, passes } from '../support/outputs.ts'
import { repoAt, scratchDir, scratchRepo } from '../support/repo.ts'
import { logOf } from '../support/sessions.ts'
import { ask } from '../support/store.ts'

const CART = 'class Cart: pass\n\ndef total(cart):\n    return sum(cart.rows)\n'
export const MENDED = { 'shop/cart.py': CART.replace('rows', 'lines') }
export const FILES = {
  'shop/cart.py': CART,
  'tests/test_cart.py': '',
  'package.json': '{ "scripts": { "build": "" }, "dependencies": { "left-pad": "1" } }\n',
  ...Object.fromEntries([...'abcdef'].map(name => [`${name}.txt`, 'new text\n'])),
}
export const MENDING = ['Fix the cart total\n\nMy manager is upset about this.', fails(), mend, passes()]

export const learn = (repo, ...scripts) => ask(repo, 'capture', ...scripts.map(script => logOf(script)))

export function mendedRepo(files = {}) {
  const repo = scratchRepo({ ...FILES, ...files })
  repo.commit('Count the lines of a cart', MENDED)
  return repo
}

/** By path. */
export function recordsOf(repo) {
  const folder = join(repo.root, '.tmem/shared')
  const paths = (existsSync(folder) ? readdirSync(folder) : []).map(name => `.tmem/shared/${name}`)
  return Object.fromEntries(paths.map(path => [path, repo.read(path)]))
}

export const sharedText = repo => Object.values(recordsOf(repo)).join('')

export const sharedData = (repo, kind) =>
  Object.values(recordsOf(repo))
    .map(text => JSON.parse(text))
    .flatMap(file => (file.kind === kind ? [file.data] : []))

export async function share(repo) {
  await ask(repo, 'share', '--yes')
  repo.commit('Share')
}

export async function sharing(...scripts) {
  const repo = mendedRepo()
  await learn(repo, ...scripts)
  await share(repo)
  return repo
}

export function cloneOf(repo, ...options) {
  const clone = repoAt(scratchDir('clone'))
  clone.git('clone', '--quiet', ...options, `file://${repo.root}`, '.')
  return clone
}
