import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { snapshotOf } from '../../src/app/browse/snapshot.ts'
import { renderReport } from '../../src/ui/render.ts'
import { describeInBrowser, launchBrowser } from '../support/browser.ts'
import { scratchDir, scratchRepo, writeFiles } from '../support/repo.ts'
import { ask } from '../support/store.ts'
import { flawsEverywhere, isDark, LOOKS } from './looks.ts'
import { crowd, inMemory, storeOldHint, taughtShop } from './memories.ts'
import { handsOn, keepsItsPlace, READERS, READING } from './reading.ts'

describeInBrowser('the report', () => {
  let [browser, repo, large] = []
  const reports = {}

  async function written(repo) {
    const { path } = await ask(repo, 'report', '--out', join(scratchDir(), 'report.html'))
    return pathToFileURL(path).href
  }
  beforeAll(async () => {
    ;[browser, repo, large] = [await launchBrowser(), await taughtShop(), await taughtShop()]
    await storeOldHint(repo, 'old')
    await crowd(large, 5000)
    Object.assign(reports, {
      empty: await written(scratchRepo()),
      shop: await written(repo),
      large: await written(large),
    })
  })
  afterAll(() => browser?.close())

  /** Any error, policy violation or request beyond the file itself fails the test. */
  async function open(name, hash = '', { language = 'en', options = {} } = {}) {
    const trouble = []
    const permissions = ['clipboard-read', 'clipboard-write']
    const page = await browser.newPage({ offline: true, locale: 'en-US', permissions, ...options })
    page.on('pageerror', error => trouble.push(error.message))
    page.on('console', message => trouble.push(message.text()))
    page.on('request', request => request.url().startsWith(reports[name]) || trouble.push(request.url()))
    onTestFinished(async () => {
      await page.close()
      expect(trouble).toEqual([])
    })
    await page.goto(reports[name] + hash)
    return { ...handsOn(page, language), trouble }
  }

  describe.each(READERS)('in $language', reader => {
    test('all that the tab shows too', async () => {
      const hands = await open('shop', '', reader)
      for (const check of Object.values(READING)) await check(hands, repo)
    })

    test('Reload and Back keep the scroll position, an open diff and expanded results', async () => {
      const hands = await open('large', '', reader)
      await keepsItsPlace(hands, large, () => hands.page.goBack())
    })

    test('an empty memory says how to begin, and that no hint was given', async () => {
      const { t, texts, app } = await open('empty', '', reader)
      await texts('.heading p, .command code').toEqual([t('noHints'), 'tmem init'])
      expect(await flawsEverywhere(app)).toEqual([])
    })
  })

  test.each(LOOKS)('a large memory reads well in %o', async options => {
    const { app, texts } = await open('large', '', { options })
    expect(await flawsEverywhere(app)).toEqual([])
    expect(await isDark(app)).toBe(options.colorScheme === 'dark')
    await texts('.sections .count').toContain('5,000')
  })

  test('ranks as the CLI does, and holds one page of 5,000 tasks at a time', async () => {
    const { page, texts, search, part } = await open('large', '#/tasks?page=9999')
    await texts('.pager > .soft').toEqual(['4,951–5,000 of 5,000'])
    expect(await page.locator('*').count()).toBeLessThan(1000)
    for (const query of ['parcel4321', 'price label', 'order lines total']) {
      await search(query)
      const ranked = (await ask(large, 'lookup', query)).map(({ intent }) => intent)
      expect(ranked).not.toEqual([])
      await texts(`${part('Past work')} .title`).toEqual(ranked)
    }
  })

  test('where there is no room, the newest tasks stay whole, and the oldest are still found and say what they lack', async () => {
    const folder = scratchDir()
    writeFiles(folder, { 'cut.html': renderReport(await inMemory(large, memory => snapshotOf(memory, 0))) })
    reports.cut = pathToFileURL(join(folder, 'cut.html')).href
    const { texts, search, follow } = await open('cut')
    await search('parcel4321')
    await follow('parcel4321')
    await texts('.notice, .diff').toEqual([expect.stringContaining('tmem inspect')])
    await search('parcel12')
    await follow('Ship parcel12 ')
    await texts('.notice, .diff').toEqual([expect.stringContaining('+a line')])
  })

  test('a page gives the commands that put it right, and Reload keeps the theme and the language', async () => {
    const { page, app, texts, follow, press, part } = await open('shop', '#/lessons')
    await follow('TypeError')
    const id = page.url().split('/').at(-1)
    await texts(`${part('Put it right')} code`).toEqual([`tmem wrong ${id}`, `tmem forget ${id}`])
    await press('Dark')
    await press('中文')
    await page.goto(`${reports.shop}#/item/0000`)
    await page.reload()
    await texts('h1').toEqual(['未找到'])
    expect(await isDark(app)).toBe(true)
  })

  test('works by keyboard alone', async () => {
    const { page, texts } = await open('shop')
    const keys = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key)
    }
    await page.locator('h1').waitFor()
    await keys('3')
    await texts('h1:focus').toEqual(['Work'])
    await keys('/', ...'tabs 2')
    await texts('h1').toEqual(['Results for “tabs 2”'])
    await keys('Escape')
    await texts('h1').toEqual(['Work'])
  })

  test('the policy refuses what is added later', async () => {
    const { page, trouble } = await open('shop')
    await page.evaluate(() => document.body.append(Object.assign(new Image(), { src: 'data:image/svg+xml,<svg/>' })))
    await expect.poll(() => trouble.join()).toContain('Content Security Policy')
    trouble.length = 0
  })
})
