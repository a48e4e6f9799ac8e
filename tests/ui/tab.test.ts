import { existsSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { saveHints } from '../../src/store/telemetry.ts'
import { describeInBrowser, launchBrowser } from '../support/browser.ts'
import { scratchHome } from '../support/host.ts'
import { bash, hintsIn } from '../support/model.ts'
import { scratchDir } from '../support/repo.ts'
import { SUBSTITUTE, shop } from '../support/shop.ts'
import { ask } from '../support/store.ts'
import { startWeb } from '../support/web.ts'
import { flawsEverywhere, isDark, LOOKS } from './looks.ts'
import { crowd, inMemory, MARKUP, storeOldHint, taughtShop } from './memories.ts'
import { handsOn, keepsItsPlace, READERS, READING } from './reading.ts'

describeInBrowser('the Memory tab in dsh web', () => {
  const home = scratchHome()
  const WRONG_RUNNER = SUBSTITUTE.slice(0, 1)
  const [repos, sessions] = [{}, {}]
  let [browser, web] = []

  async function addSession(name, repo, ...turn) {
    const { workspace } = await web.call('workspace.create', { path: repo.root })
    const { sessionId } = await web.call('session.create', { workspaceId: workspace.workspaceId })
    await web.call('session.rename', { sessionId, title: `${name} session` })
    await web.prompt(sessionId, ...turn)
    ;[repos[name], sessions[name]] = [repo, sessionId]
  }
  beforeAll(async () => {
    ;[browser, web] = await Promise.all([launchBrowser(), startWeb({ home, cwd: scratchDir() })])
    const empty = shop()
    await ask(empty, 'off')
    await addSession('empty', empty, 'Say hello')
    await addSession('read', await taughtShop(), 'Say hello')
    await storeOldHint(repos.read, 'old')
    const step = { time: Date.now() + 5000, sessionId: sessions.read, chars: 1, outcomes: [] }
    const hints = ['facts', 'repair', 'cochange'].map(kind => ({ ...step, id: kind, kind }))
    await inMemory(repos.read, ({ db }) => db.write(() => saveHints(db, hints)))
    await addSession('large', await taughtShop(), 'Say hello')
    await crowd(repos.large, 5000)
    const repo = await taughtShop()
    repo.git('checkout', '--quiet', '.')
    await addSession('shop', repo, 'Run the tests', [['tmem_search', { query: 'order lines' }], ...SUBSTITUTE])
  })
  afterAll(() => Promise.all([browser?.close(), web?.stop()]))

  async function opened(name, { language = 'en', options: { viewport = undefined, ...options } = {} } = {}) {
    const page = await browser.newPage({
      locale: 'en-US',
      permissions: ['clipboard-read', 'clipboard-write'],
      ...options,
    })
    const trouble = []
    page.on('pageerror', error => trouble.push(error.message))
    onTestFinished(async () => {
      await page.close()
      expect(trouble).toEqual([])
    })
    await page.addLocatorHandler(page.getByRole('button', { name: /^(Continue|继续)$/ }), button => button.click())
    await page.goto(web.url)
    await choose(page, `${name} session`)
    if (viewport) await page.setViewportSize(viewport)
    const hands = handsOn(page, language)
    await page.getByRole('tab', { name: hands.t('memory') }).click()
    await hands.app.waitFor()
    return hands
  }
  async function choose(page, title) {
    await page.getByRole('treeitem').first().waitFor()
    const closed = page.getByRole('treeitem', { expanded: false }).filter({ hasText: /^repo-/ })
    while ((await closed.count()) > 0) await closed.first().click()
    await page.getByRole('treeitem', { name: title }).click()
  }
  async function toldNext(kind) {
    const { requests } = await web.prompt(await web.newSession(repos.shop.root), 'Run the tests', WRONG_RUNNER)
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
    const off = { sessionId: sessions.shop, request: { name: 'switch', isOff: true } }
    expect(await post(off, { origin: 'http://foreign.invalid' })).toBe(403)
    expect(await post(off, { host: 'foreign.invalid' })).toBe(403)
    expect(await post({ ...off, sessionId: repos.shop.root })).toEqual({ problem: { id: 'noFolder' } })
    expect(await post({ request: off.request, cwd: repos.shop.root })).toEqual({
      problem: 'The request names no session.',
    })
    const overview = { sessionId: sessions.shop, cwd: repos.empty.root, request: { name: 'overview' } }
    expect(await post(overview, { origin: web.url })).toMatchObject({ answer: { isOff: false } })
  })

  test('the line under the composer leaves no store behind', async () => {
    const request = { name: 'sessionHints' }
    expect(await post({ sessionId: sessions.empty, request })).toEqual({ answer: { hints: [], isOff: true } })
    expect(existsSync(join(repos.empty.commonDir, 'tmem/tmem.db'))).toBe(false)
  })

  test('a hint shows, and once marked as wrong is kept from the next session until that is taken back', async () => {
    const { page, texts, go, follow, press } = await opened('shop')
    await page.getByRole('tab', { name: 'Chat' }).click()
    await page.locator('.tool summary').click()
    await page.locator('.result button', { hasText: 'Mend the cart total' }).click()
    await texts('.app h1').toEqual(['Mend the cart total'])
    await page.getByRole('tab', { name: 'Chat' }).click()
    await page.getByRole('button', { name: /^tmem Repair.*pest.*\d hints/ }).click()
    await texts('.hint:first-child').toEqual([
      expect.stringMatching(/bin\/test test\/label.test.js.*Why.*pest.*Followed, and the check passed/s),
    ])

    await press('Mark as wrong')
    await texts('.hint:first-child header .badge').toEqual(['Marked wrong'])
    expect(await toldNext('repair')).toEqual([])
    await go('lessons')
    await follow('Marked wrong 1')
    await press('Not wrong after all')
    await texts('.empty').toEqual(['No lesson of this sort.'])
    expect(await toldNext('repair')).toHaveLength(1)
  })

  describe.each(READERS)('in $language', reader => {
    test('all that the report shows, and under the composer the most useful hint of a step', async () => {
      const hands = await opened('read', reader)
      await hands.texts('.dock .gist').toEqual([hands.t('hint.repair')])
      for (const check of Object.values(READING)) await check(hands, repos.read)
    })

    test('Reload and Back keep the place, and at 1366×640 no section lies behind the composer', async () => {
      const hands = await opened('large', {
        ...reader,
        options: { ...reader.options, viewport: { width: 1366, height: 640 } },
      })
      const { page, app, t } = hands
      await hands.loaded()
      const [last, composer] = await Promise.all(
        [app.locator('.sections a'), page.locator('textarea')].map(one => one.last().boundingBox()),
      )
      expect(last.y + last.height).toBeLessThan(composer.y - 20)
      await keepsItsPlace(hands, repos.large, () => app.getByRole('button', { name: t('back') }).dispatchEvent('click'))
    })

    test('rows are marked, forgotten and pinned in place, several at once', async () => {
      const notes = () => ask(repos.shop, 'note', 'list')
      for (const name of ['Delta', 'Gamma', 'Beta', 'Alpha']) await ask(repos.shop, 'note', 'add', name)
      const { page, app, t, texts, go, follow, press, row } = await opened('shop', reader)
      await go('lessons')
      await follow(t('kind.note'))
      await row('Alpha')
        .getByRole('button', { name: t('mark') })
        .dblclick({ delay: 150 })
      await texts('.row .title').toEqual(['Beta', 'Gamma', 'Delta'])
      await texts('.title:focus').toEqual(['Beta'])
      await press(t('undo'))
      await texts('.row .title').toEqual(['Alpha', 'Beta', 'Gamma', 'Delta'])

      const bar = app.getByRole('toolbar')
      for (const name of ['Beta', 'Gamma']) await row(name).getByRole('checkbox').check()
      await press(t('mark'), bar)
      await texts('.row .title').toEqual(['Alpha', 'Delta'])
      await press(t('undo'))
      await press(t('forgetAsk'), row('Beta'))
      await page.keyboard.press('Escape')
      await texts('.row button:focus').toEqual([t('forgetAsk')])
      await row('Beta').getByRole('checkbox').check()
      await press(t('selectAll', { n: 4 }))
      await row('Delta').getByRole('checkbox').uncheck()
      await press(t('forgetAsk'), bar)
      await texts('dialog li').toEqual(['Alpha', 'Beta', 'Gamma'])
      await app.getByRole('button', { name: t('forget'), exact: true }).dblclick()
      await texts('.row .title:focus, .app .problem').toEqual(['Delta'])
      expect(await notes()).toMatchObject([{ text: 'Delta' }])
      await follow('Delta')
      await press(t('forgetAsk'))
      await press(t('forget'))
      await texts('.app .empty').toEqual([t('noLessons')])
      expect(await notes()).toEqual([])

      await follow(t('kind.fact'))
      await press(t('pin'), row('bin/test'))
      await texts('.row .badge').toEqual([t('pinned')])
      await press(t('unpin'))
      await texts('.row .badge').toEqual([])
    })

    test('a note keeps its draft, takes an absolute path and can be edited; a refused pin keeps its text', async () => {
      const { page, app, t, texts, go, press, row } = await opened('shop', reader)
      await go('lessons')
      await press(t('note.add'))
      await app.getByLabel(t('note.what')).fill(MARKUP)
      await app.getByLabel(t('note.where')).fill(`${repos.shop.root}/src/**\nnowhere/**`)
      await go('tasks')
      for (const name of [/^(Chat|对话)$/, t('memory')]) await page.getByRole('tab', { name }).click()
      await go('lessons')
      await press(t('note.save'))
      await texts('.toast').toEqual([t('notedUnmatched', { paths: 'nowhere/**' })])
      await texts('.row:first-child :is(.title, dd)').toEqual([MARKUP, 'nowhere/**\nsrc/**'])
      await press(t('edit'), row(MARKUP))
      await app.getByLabel(t('note.what')).fill(`Edited in ${reader.language}`)
      await app.getByLabel(t('note.where')).fill('')
      await press(t('note.save'))
      await texts('.row .title').not.toContain(MARKUP)

      await press(t('pin.add'))
      const command = app.getByLabel(t('pin.what'))
      await command.pressSequentially('rm -rf build/1')
      await command.press('Enter')
      await texts('.problem').toEqual([expect.stringContaining(t('pinRisk', { risk: '|' }).split('|').at(-1))])
      expect(await command.inputValue()).toBe('rm -rf build/1')
      await command.fill('node scripts/generate.js')
      await command.press('Enter')
      await texts('.toast').toEqual([t('nowPinned')])
      const told = (await toldNext()).join()
      expect([told.includes(`Edited in ${reader.language}`), told.includes('scripts/generate.js')]).toEqual([
        true,
        true,
      ])
      const [{ id }] = await ask(repos.shop, 'note', 'list')
      await ask(repos.shop, 'note', 'remove', id)
      await ask(repos.shop, 'fact', 'unpin', 'node scripts/generate.js')
    })

    test('the open tab and the line under the composer follow /tmem, and outlast a lost connection', async () => {
      const { page, app, t, texts, go } = await opened('shop', reader)
      const slash = line => web.command(sessions.shop, `/tmem ${line}`)
      await go('lessons')
      await slash('off')
      await texts('.dock .gist, .app [role="switch"]').toEqual([t('off'), t('offHere')])
      await slash('on')
      await texts('.app [role="switch"]').toEqual([t('on')])
      const note = `Don't say "${reader.language}" --twice, it's rude`
      await slash(`note add ${note}`)
      await texts('.row .title').toContain(note)
      expect((await slash('help')).text).toMatch(/^\/tmem why <file\[:line\]>: name the tasks.*concluded$/m)

      // The line shows a hint while the turn still runs.
      const seen = () => texts('.dock .gist').toEqual([`${t('hint.note')} · ${note}`])
      await web.prompt(sessions.shop, 'Carry on', [() => seen().then(() => bash('true'))])
      await slash(`forget ${(await ask(repos.shop, 'note', 'list'))[0].id}`)
      await texts('.row .title').not.toContain(note)

      await page.route('**/tmem/ask', route => route.abort('connectionrefused'))
      await page.reload()
      await texts('.app .problem').toEqual([`${t('lost')} ${t('retry')}`])
      await page.unroute('**/tmem/ask')
      await texts('.app h1, .app .problem').toEqual([t('page.lessons')])
      await app.getByRole('switch').dblclick()
      await texts('.toast, .app [role="switch"]').toEqual([t('nowOff'), t('off')])
      await slash('on')
    })
  })

  test('after a Forget, a long list stays on its page and at its place', async () => {
    const { app, texts, go, follow, press } = await opened('large')
    await go('tasks')
    await follow('Next')
    const [doomed, next] = [30, 31].map(n => app.locator('.row').nth(n))
    const name = await next.locator('.title').textContent()
    await press('Forget…', doomed)
    const { y } = await doomed.boundingBox()
    await press('Forget')
    await texts('.pager > .soft').toEqual(['51–100 of 4,999'])
    await texts('.title:focus').toEqual([name])
    expect((await doomed.boundingBox()).y).toBe(y)
  })

  test.each(LOOKS)('an empty memory and a large one read well in %o', async options => {
    const language = options.locale.slice(0, 2)
    const empty = await opened('empty', { language, options })
    await empty.texts('.command code').toEqual(['tmem capture --all'])
    expect(await flawsEverywhere(empty.app)).toEqual([])
    const { app } = await opened('large', { language, options })
    expect(await flawsEverywhere(app)).toEqual([])
    expect(await isDark(app)).toBe(options.colorScheme === 'dark')
  })

  test('an earlier process’s session has its tab; without a slot or the channel, hints work as before', async () => {
    expect(web.output.stderr).toBe('')
    await web.stop()
    web = await startWeb({ home, cwd: scratchDir(), patch: [{ id: 'ui-tool', disabled: true }] })
    const { answer } = await post({ sessionId: sessions.shop, request: { name: 'sessionHints' } })
    expect(answer.hints).toContainEqual(expect.objectContaining({ kind: 'repair' }))

    const { page, texts } = await opened('shop')
    await page.route('**/tmem/ask', route => route.fulfill({ status: 404 }))
    await page.reload()
    await texts('.problem').toEqual([expect.stringContaining('Hints work without it')])
    expect(await toldNext('repair')).toHaveLength(1)
    expect(web.output.stderr).toBe('')
  })
})
