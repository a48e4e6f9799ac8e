import { existsSync, lstatSync, readdirSync, renameSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { run, tmem } from '../support/cli.ts'
import { runTask, scratchHome } from '../support/host.ts'
import { bash, edit, says } from '../support/logs.ts'
import { fails, lacksModule, passes } from '../support/outputs.ts'
import { repoAt, scratchDir, scratchRepo } from '../support/repo.ts'
import { live } from '../support/sessions.ts'
import { BROKEN_CART, CART, EDIT, shop } from '../support/shop.ts'
import { ask } from '../support/store.ts'
import { FILES, learn, MENDED, MENDING, mendedRepo } from '../team/support.ts'

const VIEWS = ['MEMORIES.md', 'env_facts.json', 'telemetry.jsonl', 'traces']
const OLD_COPIES = {
  '.tmem/MEMORIES.md': '# Memories\n\ntmem rewrites this index of the traces, newest first.\n\n- marmalade\n',
  '.tmem/env_facts.json': '{\n  "format": 1,\n  "facts": []\n}\n',
  '.tmem/telemetry.jsonl': '{"id":"00ff","time":1,"sessionId":"s"}\n',
  '.tmem/report.html': '<!doctype html>\n<title>tmem report</title>marmalade',
  '.tmem/traces/0123456789abcdef.json': '{\n  "format": 1,\n  "id": "0123456789abcdef"\n}\n',
}

test('after a task in DSH the tree has nothing of tmem, and the links to the views trouble no packer or formatter', async () => {
  const repo = shop({
    'package.json': '{ "name": "shop", "version": "1.0.0", "type": "module" }\n',
    '.prettierignore': 'package.json\nsrc\ntest\nscripts\n',
    'src/cart.js': BROKEN_CART,
  })
  await runTask({ home: scratchHome(), cwd: repo.root, task: 'Fix the marmalade total', steps: EDIT })
  expect(repo.git('status', '--porcelain', '--ignored')).toBe(' M src/cart.js')
  expect(existsSync(join(repo.root, '.tmem'))).toBe(false)

  await ask(repo, 'report')
  expect(readdirSync(join(repo.root, '.tmem')).sort()).toEqual(VIEWS)
  expect(repo.read('.tmem/MEMORIES.md')).toContain('Change total in cart.js')
  const [{ files }] = JSON.parse(run('npm', ['pack', '--dry-run', '--json'], { cwd: repo.root }).stdout)
  expect(files.map(file => file.path).filter(path => /tmem|^src\/cart/.test(path))).toEqual(['src/cart.js'])

  repo.commit('Count the lines', { 'src/cart.js': CART })
  expect((await ask(repo, 'share', '--yes')).shared).toHaveLength(3)
  const prettier = fileURLToPath(import.meta.resolve('prettier/bin/prettier.cjs'))
  expect(run(process.execPath, [prettier, '--check', '.'], { cwd: repo.root })).toMatchObject({ status: 0, stderr: '' })
})

/** All that a packer finds, which follows the links. */
const packed = repo => run('sh', ['-c', 'find -L .tmem -type f -exec cat {} +'], { cwd: repo.root }).stdout

test('behind the links is only what the repository shows, at a turn’s end and as commits come', async () => {
  const repo = scratchRepo(FILES)
  await ask(repo, 'sync')
  repo.write({ ...MENDED, 'zqxfile.py': 'def zqxsymbol(): pass\n' })
  await live(repo, [
    'Fix the zqxprompt',
    bash('cat plans/zqxread.md', 'text'),
    lacksModule(),
    bash('npm install zqxpackage'),
    bash('npm run build'),
    fails({ error: "KeyError: 'zqxerror'" }),
    edit('shop/cart.py', 'cart.zqxline', 'cart.lines'),
    edit('zqxfile.py', 'zqxold', 'zqxsymbol'),
    passes(),
    passes('WHO=zqxsetting pytest'),
    says('The zqxconclusion is in.'),
  ])
  expect(packed(repo)).toContain('shop/cart.py')
  expect(packed(repo)).not.toContain('zqx')
  await ask(repo, 'report')
  expect(packed(repo)).not.toContain('zqx')
  repo.commit('Count the lines', { 'package.json': '{}' })
  await ask(repo, 'sync')
  expect(repo.read('.tmem/MEMORIES.md')).toMatch(/Count the lines: .*zqxfile/)
  expect(new Set(packed(repo).match(/zqx\w+/g))).toEqual(new Set(['zqxfile', 'zqxsymbol']))
})

test('the views and the report that the second release linked are out of reach after the next turn', async () => {
  const [repo, linked] = [mendedRepo(), repoAt(scratchDir())]
  repo.git('worktree', 'add', linked.root)
  await learn(repo, MENDING)
  for (const tree of [repo, linked]) await ask(tree, 'sync')
  const [{ id }] = await ask(repo, 'list')
  for (const name of ['report.html', 'MEMORIES.md', `traces/${id}.json`])
    repo.write({ [`.git/tmem/views/${name}`]: 'zqx' })
  repo.write({ '.git/tmem/views.stamp': repo.read('.git/tmem/views.stamp').replace('shown-', '') })
  for (const { root } of [repo, linked])
    symlinkSync(join(repo.commonDir, 'tmem/views/report.html'), join(root, '.tmem/report.html'))
  await live(repo, [passes()])
  expect(readdirSync(join(linked.root, '.tmem')).sort()).toEqual(VIEWS)
  expect(packed(linked)).not.toContain('zqx')
  expect(repo.read('.git/tmem/report.html')).toBe('zqx')
})

test('the plugin removes the copies that the first release left', async () => {
  const repo = scratchRepo({ 'a.txt': '' })
  repo.write(OLD_COPIES)
  await live(repo, [passes()])
  expect(readdirSync(repo.root).sort()).toEqual(['.git', 'a.txt'])
})

test('a tracked file or the user’s own in .tmem/ is left alone, and the view’s place is named', async () => {
  const repo = scratchRepo({ '.tmem/MEMORIES.md': OLD_COPIES['.tmem/MEMORIES.md'] })
  const own = { '.tmem/env_facts.json': '{ "mine": 1 }', '.tmem/traces/mine.json': '', '.tmem/report.html': 'mine' }
  repo.write({ ...OLD_COPIES, ...own })
  const { stderr } = tmem(['sync'], { cwd: repo.root })
  expect(stderr).toMatch(/MEMORIES.md, env_facts.json, traces\. Look in .*\.git.tmem.views/)
  expect(await ask(repo, 'report')).toEqual({ path: join(repo.commonDir, 'tmem/report.html') })
  expect(Object.keys(own).map(repo.read)).toEqual(Object.values(own))
  expect(repo.git('status', '--porcelain')).toBe('')
  expect(readdirSync(join(repo.root, '.tmem/traces'))).toEqual(['mine.json'])
})

test('the links work in a linked worktree and after a move, and none dangles or is stale after forget', async () => {
  const repo = mendedRepo()
  await learn(repo, MENDING)
  const linked = repoAt(scratchDir())
  repo.git('worktree', 'add', linked.root)
  for (const tree of [repo, linked]) await ask(tree, 'report')
  expect(linked.read('.tmem/MEMORIES.md')).toContain('Count the lines of a cart')

  await ask(repo, 'forget', (await ask(repo, 'list'))[0].id)
  for (const name of VIEWS) expect(lstatSync(join(linked.root, '.tmem', name)).isSymbolicLink()).toBe(true)
  expect(readdirSync(join(linked.root, '.tmem/traces'))).toEqual([])
  for (const name of VIEWS.slice(0, -1)) expect(linked.read(`.tmem/${name}`)).not.toContain('cart')

  const moved = repoAt(join(scratchDir(), 'deeper'))
  renameSync(linked.root, moved.root)
  await ask(moved, 'sync')
  expect(moved.read('.tmem/MEMORIES.md')).toContain('# Memories')
})

test('report --out replaces a report, and no other file', async () => {
  const repo = scratchRepo({ 'index.html': '<!doctype html>\n<title>Shop</title>\n' })
  for (const _ of ['new', 'again']) await ask(repo, 'report', '--out', 'out.html')
  await expect(ask(repo, 'report', '--out', 'index.html')).rejects.toThrow('is not a tmem report')
  expect(repo.git('status', '--porcelain')).toBe('?? out.html')
})
