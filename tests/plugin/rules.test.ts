import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tmem } from '../support/cli.ts'
import { runTask, scratchHome } from '../support/host.ts'
import { bash, edit, hintsIn, read } from '../support/model.ts'
import { repoAt, scratchDir, scratchRepo } from '../support/repo.ts'
import { ask } from '../support/store.ts'

const BIOME = join(import.meta.dirname, '../../node_modules/.bin/biome')
const LINT = bash('bin/lint')

test("a lint rule mended in one process is told in a teammate's, for another file", async () => {
  const repo = scratchRepo({
    'bin/lint': `#!/bin/sh\nexec ${BIOME} lint --only=suspicious/noGlobalIsNan --error-on-warnings src\n`,
    'src/price.js': 'export const isPrice = cents => !isNaN(cents)\n',
  })
  const first = await runTask({
    home: scratchHome(),
    cwd: repo.root,
    task: 'Get the linter to pass',
    steps: [LINT, read('src/price.js'), edit('src/price.js', '!isNaN', 'Number.isFinite'), LINT],
  })
  expect(first).toMatchObject({ status: 0, stderr: '' })
  expect(hintsIn(first.requests.at(-1), 'repair')).toEqual([])
  expect(await ask(repo, 'status')).toMatchObject({ rules: 1, repairs: 0 })
  repo.git('commit', '-qam', 'Tell numbers by Number.isFinite')
  expect(tmem(['share', '--yes'], { cwd: repo.root })).toMatchObject({ status: 0 })
  repo.git('add', '-A')
  repo.git('commit', '-qm', 'Share')

  const clone = repoAt(scratchDir())
  repo.git('clone', '-q', '.', clone.root)
  clone.write({ 'src/count.js': 'export const isCount = n => !isNaN(n)\n' })
  await ask(clone, 'sync')
  const { requests } = await runTask({ home: scratchHome(), cwd: clone.root, task: 'Look it over', steps: [LINT] })
  expect(hintsIn(requests.at(-1), 'repair')).toEqual([
    expect.stringContaining(`Rule lint/suspicious/noGlobalIsNan in src/price.js
-export const isPrice = cents => !isNaN(cents)
+export const isPrice = cents => Number.isFinite(cents)
`),
  ])
})
