import { existsSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { describeInBrowser, launchBrowser } from '../support/browser.ts'
import { scratchHome } from '../support/host.ts'
import { bash, hintsIn } from '../support/model.ts'
import { scratchDir } from '../support/repo.ts'
import { SUBSTITUTE, shop } from '../support/shop.ts'
import { ask } from '../support/store.ts'
import { startWeb } from '../support/web.ts'
import { flawsEverywhere, isDark, LOOKS } from './looks.ts'
import { crowd, MARKUP, taughtShop } from './memories.ts'

describeInBrowser('the Memory tab in dsh web', () => {
  const home = scratchHome()
  const WRONG_RUNNER = SUBSTITUTE.slice(0, 1)
  const TITLES = { shop: 'Shop session', empty: 'Empty session' }
  let [browser, web, repo, empty, session, emptySession] = []

  async function listedSession({ root }, title) {
    const { workspace } = await web.call('workspace.create', { path: root })
    const { sessionId } = await web.call('session.create', { workspaceId: workspace.workspaceId })
    await web.call('session.rename', { sessionId, title })
    return sessionId
  }
  beforeAll(async () => {
    ;[browser, web] = await Promise.all([launchBrowser(), startWeb({ home, cwd: scratchDir() })])
    ;[repo, empty] = [await taughtShop(), shop()]
    await ask(empty, 'off')
    emptySession = await listedSession(empty, TITLES.empty)
    await web.prompt(emptySession, 'Say hello')
    session = await listedSession(repo, TITLES.shop)
    await web.prompt(session, 'Run the tests', [['tmem_search', { query: 'order lines' }], ...SUBSTITUTE])
  })
  afterAll(() => Promise.all([browser?.close(), web?.stop()]))

  async function opened(title, { viewport = undefined, ...options } = {}) {
    const page = await browser.newPage({ locale: 'en-US', ...options })
    const trouble = []
    page.on('pageerror', error => trouble.push(error.message))
    onTestFinished(async () => {
      await page.close()
      expect(trouble).toEqual([])
    })
    await page.addLocatorHandler(page.getByRole('button', { name: /^(Continue|继续)$/ }), button => button.click())
    await page.goto(web.url)
    await choose(page, title)
    if (viewport) await page.setViewportSize(viewport)
    const texts = selector => expect.poll(() => page.locator(selector).allTextContents(), { timeout: 20_000 })
    const click = (role, name) => page.getByRole(role, { name, exact: true }).first().click()
    return { page, texts, click, app: page.locator('.app') }
  }
  async function choose(page, title) {
    await page.getByRole('treeitem').first().waitFor()
    const closed = page.getByRole('treeitem', { expanded: false }).filter({ hasText: /^repo-/ })
    while ((await closed.count()) > 0) await closed.first().click()
    await page.getByRole('treeitem', { name: title }).click()
  }
  async function toldNext(kind) {
    const { requests } = await web.prompt(await web.newSession(repo.root), 'Run the tests', WRONG_RUNNER)
    return hintsIn(requests.at(-1), kind)
  }

  /** Asks the `dsh web` of this test as the tab does, but with headers of one's choice. */
  function post(payload, headers = {}) {
    return new Promise((resolve, reject) => {
      const options = { method: 'POST', headers: { 'content-type': 'application/json', ...headers } }
      request(`${web.url}/tmem/ask`, options, async response => {
        const body = (await response.toArray()).join('')
        resolve(response.statusCode === 200 ? JSON.parse(body).result.value : response.statusCode)
      })
        .on('error', reject)
        .end(JSON.stringify({ type: 'client-request', rpcId: 'test', method: 'ask', payload }))
    })
  }

  test('a request from a foreign Origin or Host is refused, and one cannot name a path', async () => {
    const off = { sessionId: session, request: { name: 'switch', isOff: true } }
    expect(await post(off, { origin: 'http://foreign.invalid' })).toBe(403)
    expect(await post(off, { host: 'foreign.invalid' })).toBe(403)
    expect(await post({ ...off, sessionId: repo.root })).toEqual({ problem: 'DSH knows no folder for this session.' })
    expect(await post({ request: off.request, cwd: repo.root })).toEqual({ problem: 'The request names no session.' })
    const overview = { sessionId: session, cwd: empty.root, request: { name: 'overview' } }
    expect(await post(overview, { origin: web.url })).toMatchObject({ answer: { isOff: false } })
  })

  test('a hint shows, and once marked as wrong is kept from the next session until that is taken back', async () => {
    const { page, texts, click } = await opened(TITLES.shop)
    await page.locator('.tool summary').click()
    await texts('.result button').toEqual(['Mend the cart total'])
    await page.locator('.result button').click()
    await texts('.app h1').toEqual(['Mend the cart total'])
    await click('tab', 'Chat')
    await page.getByRole('button', { name: /^tmem Repair.*pest.*2 hints/ }).click()
    await texts('.hint:first-child').toEqual([
      expect.stringMatching(/bin\/test test\/label.test.js.*Why.*pest.*Followed, and the check passed/),
    ])

    await click('button', 'Mark as wrong')
    await texts('.hint:first-child header .badge').toEqual(['Marked wrong'])
    expect(await toldNext('repair')).toEqual([])
    await click('link', 'Marked wrong 1')
    await click('button', 'Not wrong after all')
    await texts('.empty').toEqual(['Nothing is marked as wrong.'])
    expect(await toldNext('repair')).toHaveLength(1)
  })

  test('a note and a pin reach the model, markup stays text, and what is forgotten is gone', async () => {
    const { page, texts, click } = await opened(TITLES.shop)
    await click('tab', 'Memory')
    await click('link', 'Notes')
    await page.getByLabel('A note for the agent').fill(MARKUP)
    await click('button', 'Save the note')
    await texts('.row .title').toEqual([MARKUP])

    await page.getByRole('link', { name: /^Facts/ }).click()
    const command = page.getByLabel('A command that works here')
    await command.pressSequentially('rm -rf build/1')
    await command.press('Enter')
    await texts('.problem').toEqual([expect.stringContaining('never offers')])
    expect(await command.inputValue()).toBe('rm -rf build/1')
    await command.fill('node scripts/generate.js')
    await command.press('Enter')
    await click('link', 'bin/test <path>')
    await click('button', 'Pin')
    await texts('.heading .badge').toEqual(['Pinned'])
    await click('button', 'Unpin')
    await texts('.heading .badge').toEqual([])
    expect((await toldNext()).join()).toMatch(/<img src=x onerror.*scripts\/generate\.js/s)

    // The line under the composer shows a hint while the turn still runs.
    const seen = () => texts('.dock .gist').toEqual([`Note · ${MARKUP}`])
    await web.prompt(session, 'Carry on', [() => seen().then(() => bash('true'))])
    await click('link', 'This session')
    await texts('.hint:first-child blockquote').toEqual([expect.stringContaining(MARKUP)])
    expect(await page.locator('[data-tmem] img').count()).toBe(0)

    await click('button', 'Mark as wrong')
    await click('link', MARKUP)
    await page.reload()
    await click('button', 'Forget…')
    await click('button', 'Forget')
    await texts('.empty').toEqual(['None yet.'])
    expect(await ask(repo, 'note', 'list')).toEqual([])
    await texts('.sections a[href="#/wrong"]').toEqual([])

    await page.getByRole('switch').click()
    await texts('.dock .gist').toEqual(['Off in this repository'])
    expect(await toldNext()).toEqual([])
    await page.getByRole('switch').click()
    await texts('[role="switch"]').toEqual(['On'])
    expect(await toldNext('repair')).toHaveLength(1)
  })

  test('the line under the composer leaves no store behind', async () => {
    const request = { name: 'sessionHints' }
    expect(await post({ sessionId: emptySession, request })).toEqual({ answer: { hints: [], isOff: true } })
    expect(existsSync(join(empty.commonDir, 'tmem/tmem.db'))).toBe(false)
  })

  test.each(LOOKS)('an empty memory and one of 5,000 tasks, in %o', async look => {
    await crowd(repo, 5000)
    const { page, texts, click, app } = await opened(TITLES.empty, look)
    const [tab, overview] = look.locale === 'zh-CN' ? ['记忆', '概览'] : ['Memory', 'Overview']
    await click('tab', tab)
    expect(await flawsEverywhere(app)).toEqual([])
    await click('link', overview)
    await texts('.command code').toEqual(['tmem capture --all'])

    await page.setViewportSize({ width: 1200, height: 800 })
    await choose(page, TITLES.shop)
    await page.setViewportSize(look.viewport)
    await click('tab', tab)
    await texts('.sections .count').toContain('5,000')
    expect(await flawsEverywhere(app)).toEqual([])
    expect(await isDark(app)).toBe(look.colorScheme === 'dark')
    await app.getByRole('searchbox').fill('parcel4321')
    await texts('.title mark').toEqual(['parcel4321'])
  })

  test('an earlier process’s session has its tab; without a slot or the channel, hints work as before', async () => {
    expect(web.output.stderr).toBe('')
    await web.stop()
    web = await startWeb({ home, cwd: scratchDir(), patch: [{ id: 'ui-tool', disabled: true }] })
    expect((await post({ sessionId: session, request: { name: 'sessionHints' } })).answer.hints).toContainEqual(
      expect.objectContaining({ kind: 'repair' }),
    )

    const { page, texts, click } = await opened(TITLES.shop)
    await page.route('**/tmem/ask', route => route.fulfill({ status: 404 }))
    await click('tab', 'Memory')
    await texts('.problem').toEqual([expect.stringContaining('Hints work without it')])
    expect(await toldNext('repair')).toHaveLength(1)
    expect(web.output.stderr).toBe('')
  })
})
