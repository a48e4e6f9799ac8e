import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { describeInBrowser, launchBrowser } from '../support/browser.ts'
import { scratchHome } from '../support/host.ts'
import { bash, hintsIn } from '../support/model.ts'
import { scratchDir } from '../support/repo.ts'
import { BROKEN_CART, EDIT, SUBSTITUTE, shop } from '../support/shop.ts'
import { ask } from '../support/store.ts'
import { startWeb } from '../support/web.ts'

async function started(home, cwd = scratchDir()) {
  const web = await startWeb({ home, cwd })
  onTestFinished(web.stop)
  return web
}

test('one process, started elsewhere, keeps two repositories apart, and /tmem serves each', async () => {
  const [ours, theirs] = [shop({ 'src/cart.js': BROKEN_CART }), shop()]
  const web = await started(scratchHome())
  const session = await web.newSession(ours.root)
  await web.prompt(session, 'Mend the cart total', [...SUBSTITUTE, ...EDIT])
  const toldIn = async ({ root }) =>
    hintsIn((await web.prompt(await web.newSession(root), 'Run the tests', SUBSTITUTE.slice(0, 1))).requests.at(-1))
  expect(await toldIn(theirs)).toEqual([])
  expect((await toldIn(ours)).map(hint => hint.split('\n')[0])).toEqual([
    '<tmem_env_facts>',
    '<tmem_handoff>',
    '<tmem_repair>',
  ])

  const [{ id }] = await ask(ours, 'list')
  for (const [line, text] of [
    ['', '1 code unchanged'],
    ['lookup "cart total"', id],
    ['list', 'Mend the cart total'],
    [`inspect ${id.slice(0, 6)} --level playbook`, '+  return cart.lines'],
    ['related src/cart.js', 'no partners'],
    ['telemetry', 'Repairs that worked'],
    ['sync', 'Checked 1 playbook'],
    ['gc', 'Nothing to remove'],
    [`forget ${id}`, 'Forgot task'],
  ]) {
    expect(await web.command(session, `/tmem ${line}`), line).toMatchObject({
      kind: 'success',
      text: expect.stringContaining(text),
    })
  }
  expect(await web.command(session, '/tmem share --yes')).toMatchObject({
    kind: 'error',
    text: expect.stringContaining('no command "share"'),
  })
  expect(await ask(ours, 'list')).toEqual([])
  expect(web.output.stderr).toBe('')
})

test('a session gets the facts once, also when resumed, and still opens without tmem', async () => {
  const [repo, home] = [shop(), scratchHome()]
  await ask(repo, 'fact', 'add', 'bin/test {{name}} 😀')
  const first = await started(home)
  const session = await first.newSession(repo.root)
  await first.prompt(session, 'Look around the project', [bash('ls')])
  await first.prompt(session, 'Now describe the project')
  await first.stop()

  const second = await started(home)
  expect(hintsIn((await second.prompt(session, 'And what else is there?')).requests[0])).toEqual([
    expect.stringContaining('`bin/test {{name}} 😀`'),
  ])
  await second.stop()

  const bare = scratchHome({ plugin: false })
  cpSync(join(home, 'sessions'), join(bare, 'sessions'), { recursive: true })
  const third = await started(bare)
  const { requests } = await third.prompt(session, 'Are you still there?', [bash('ls')])
  expect(requests).toHaveLength(2)
  expect(hintsIn(requests[0])).toHaveLength(1)
  expect(JSON.stringify(requests[0].tools)).not.toContain('tmem_search')
})

describeInBrowser('in the web client', () => {
  test('/tmem status shows the memory', async () => {
    const repo = shop()
    const web = await started(scratchHome(), repo.root)
    await web.call('workspace.create', { path: repo.root })
    await web.prompt(await web.newSession(), 'Run the tests', SUBSTITUTE)
    const browser = await launchBrowser()
    onTestFinished(() => browser.close())
    const page = await browser.newPage({ locale: 'en-US' })
    await page.goto(web.url)
    await page.getByRole('button', { name: 'Continue' }).click()
    const input = page.getByRole('textbox', { name: 'Describe what you want to build' })
    // The client shows a command's answer only in a session that has begun.
    await input.fill('Say hello to the team')
    await input.press('Enter')
    await page.getByText('done', { exact: true }).last().waitFor()
    await page.locator('textarea').fill('/tmem status')
    await page.locator('textarea').press('Enter')
    const answer = page.getByRole('button', { name: /^tmem Repository/ })
    expect(await answer.textContent()).toMatch(/Tasks +2.*Facts +1.*Repairs +1/s)
  })
})
