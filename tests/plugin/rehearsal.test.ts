import { basename } from 'node:path'
import treeSitter from '@vscode/tree-sitter-wasm'
import { expect, test, vi } from 'vitest'
import { apply } from '../../src/plugin/index.ts'
import { hostFor } from '../support/hooks.ts'
import { prompt, read } from '../support/logs.ts'
import { passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { callsIn, nextSession } from '../support/sessions.ts'

test("each edited language's parser loads before the turn ends, whatever was edited first", async () => {
  const repo = scratchRepo({ 'NEWS.md': 'old', 'cart.py': 'old = 1', 'cart.js': 'old = 1', 'tax.go': 'package tax' })
  const { change } = callsIn(repo)
  const load = vi.spyOn(treeSitter.Language, 'load')
  const host = hostFor(apply)
  const edits = ['NEWS.md', 'cart.py', 'cart.js'].flatMap(path => [
    change(path, 'old', 'fresh'),
    read('tax.go'),
    passes(),
  ])
  await host.open(nextSession({ cwd: repo.root })).play([prompt('Rename the old total'), ...edits])

  const grammars = () => load.mock.calls.map(([path]) => basename(path))
  await expect.poll(grammars, { timeout: 30_000 }).toEqual(['tree-sitter-python.wasm', 'tree-sitter-javascript.wasm'])
  await host.close()
})
