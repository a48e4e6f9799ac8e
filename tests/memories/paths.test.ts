import { expect, test } from 'vitest'
import { bash, call, read, write } from '../support/logs.ts'
import { scratchRepo } from '../support/repo.ts'
import { live, ofKind, replayed } from '../support/sessions.ts'
import { ask } from '../support/store.ts'

const missing = path => call('read', { file_path: path }, `Error: file not found: ${path}`, { isError: true })
const grep = (path, found) =>
  call('grep', { pattern: 'x', path }, found ?? `Error: path does not exist: ${path}`, { isError: !found })
const offered = async (...scripts) =>
  (await replayed(...scripts)).flatMap(({ kind, files }) => (kind === 'repair' ? files : []))

test.each([
  ['.lintrc.yml', '.lintrc.yaml'],
  ['src/Button.js', 'src/Button.tsx'],
  ['src/user-store.ts', 'src/userStore.ts'],
  ['log/logging.go', 'log/logger.go'],
  ['app/commands/resume.py', 'app/resume.py'],
  ['src/auth.ts', 'src/auth/index.ts'],
  ['build.gradle', 'build.gradle.kts'],
  ['docker-compose.yml', 'compose.yaml'],
  ['src/java/shop/Cart.java', 'src/kotlin/shop/Cart.kt'],
  ['web/src/index.ts', 'apps/web/src/index.ts'],
])('%s is answered with %s', async (wrong, right) => {
  expect(await offered([missing(wrong), read('README.md'), read(right)], [missing(wrong)])).toEqual([right])
})

test.each([
  ['src/cart.test.ts', 'src/cart.ts'],
  ['src/cart.css', 'src/cart.ts'],
  ['src/user_api.py', 'src/user_db.py'],
  ['src/cart/index.ts', 'src/menu/index.ts'],
  ['apps/web/Dockerfile', 'apps/api/Dockerfile'],
  ['/etc/shop.yml', '/etc/shop.yaml'],
])('%s is not answered with %s', async (wrong, other) => {
  expect(await offered([missing(wrong), read(other)], [missing(wrong)])).toEqual([])
})

test('a path is learned and told in a read, a search or the shell alike', async () => {
  const cat = bash('cat conf/app.yml', 'cat: conf/app.yml: 没有那个文件或目录', 1)
  expect(await offered([cat, bash('cat conf/app.yaml', 'a: 1')], [grep('conf/app.yml')])).toEqual(['conf/app.yaml'])
  expect(await offered([missing('conf/app.yml'), read('conf/app.yaml')], [cat])).toEqual(['conf/app.yaml'])
  expect(await offered([grep('cli/commands'), grep('cli', 'cli/a.go')], [grep('cli/commands')])).toEqual(['cli'])
})

test('PowerShell’s miss is one too', async () => {
  const error = "Get-Content: Cannot find path 'C:\\shop\\src\\util.ts' because it does not exist.\n[exit code: 1]"
  const earlier = [call('pwsh', { command: 'Get-Content src\\util.ts' }, error), read('src/utils.ts')]
  expect(await offered(earlier, [missing('src/util.ts')])).toEqual(['src/utils.ts'])
})

test('a listing answers only where it shows one file of that name', async () => {
  const listed = (...paths) => [missing('lib/tax.rb'), call('glob', { pattern: '**/tax.rb' }, paths.join('\n'))]
  expect(await offered(listed('lib/shop/tax.rb'), [missing('lib/tax.rb')])).toEqual(['lib/shop/tax.rb'])
  expect(await offered(listed('lib/a/tax.rb', 'lib/b/tax.rb'), [missing('lib/tax.rb')])).toEqual([])
})

test('a path that the task went on to create was not wrong', async () => {
  expect(await offered([missing('b/tax.rb'), read('a/tax.rb'), write('b/tax.rb', 'x')], [missing('b/tax.rb')])).toEqual(
    [],
  )
})

test('the right path must still exist, and telemetry counts its use', async () => {
  const repo = scratchRepo({ 'cli/run.go': '' })
  const told = async (...script) => ofKind(await live(repo, script), 'repair')
  await told(grep('cli/commands'), grep('cli', 'cli/run.go'))
  expect(await told(missing('cli/commands/run.go'), read('cli/run.go'))).toEqual([
    expect.stringContaining('used: cli/run.go'),
  ])
  expect((await ask(repo, 'telemetry')).byKind.repair).toMatchObject({ hints: 1, followed: 1 })
  expect(await told(missing('cli/commands/stop.go'))).toEqual([])
})

test('a folder that is really several files is answered with the folder above', async () => {
  const taught = [
    grep('src/commit'),
    grep('src', 'src/commit.go:1:x'),
    read('src/commit_hooks.go'),
    read('src/commit.go'),
  ]
  expect(await offered(taught, [grep('src/commit')])).toEqual(['src'])
})
