import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { describeInBrowser, launchBrowser } from '../support/browser.ts'
import { scratchDir, scratchRepo } from '../support/repo.ts'
import { ask } from '../support/store.ts'
import { flawsEverywhere, isDark, LOOKS } from './looks.ts'
import { crowd, MARKUP, PASTED, taughtShop } from './memories.ts'

describeInBrowser('the report', () => {
  let [browser, page, repo, trouble] = []
  const reports = {}

  async function written(repo) {
    const { path } = await ask(repo, 'report', '--out', join(scratchDir(), 'report.html'))
    return pathToFileURL(path).href
  }
  beforeAll(async () => {
    browser = await launchBrowser()
    repo = await taughtShop()
    await ask(repo, 'note', 'add', MARKUP)
    reports.empty = await written(scratchRepo())
    reports.shop = await written(repo)
    repo.git('rm', '--quiet', '--force', 'src/cart.js')
    await crowd(repo, 5000)
    reports.large = await written(repo)
  })
  afterAll(() => browser?.close())
  afterEach(async () => {
    await page.close()
    expect(trouble).toEqual([])
  })

  /** Any error, policy violation or request beyond the file itself fails the test. */
  async function open(name, hash = '', options = {}) {
    trouble = []
    page = await browser.newPage({ offline: true, timezoneId: 'UTC', locale: 'en-US', ...options })
    page.on('pageerror', error => trouble.push(error.message))
    page.on('console', message => trouble.push(message.text()))
    page.on('request', request => request.url().startsWith(reports[name]) || trouble.push(request.url()))
    await page.goto(reports[name] + hash)
  }
  const texts = selector => expect.poll(() => page.locator(selector).allTextContents(), { timeout: 20_000 })
  const follow = name => page.getByRole('link', { name }).first().click()
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key)
  }

  test.each(['empty', 'large'].flatMap(name => LOOKS.map(look => [name, look])))('%s, in %o', async (name, look) => {
    await open(name, '', look)
    const app = page.locator('.app')
    expect(await flawsEverywhere(app)).toEqual([])
    expect(await isDark(app)).toBe(look.colorScheme === 'dark')
    await follow(look.locale === 'zh-CN' ? '概览' : 'Overview')
    await texts(name === 'empty' ? '.command code' : '.tile b').toContain(name === 'empty' ? 'tmem init' : '5,000')
  })

  test('a repair leads to its task, which shows its conclusion, its steps with the fix, and its diff', async () => {
    await open('shop', '#/repairs')
    await follow('TypeError')
    await texts('.heading .meta').toEqual([expect.stringMatching(/^Repair\d+ \w+ 20\d\d/)])
    const id = page.url().split('/').at(-1)
    await texts('.command code').toEqual([`tmem forget ${id}`, `tmem wrong ${id}`])
    await follow('Mend the cart total')
    await texts('.steps .role').toEqual(['Failed', 'Read', 'Edited', 'Passed'])
    await texts('.fix').toEqual(['Fixed bysrc/cart.js'])
    await texts('.prose').toEqual([expect.stringContaining('It now sums the order lines.')])
    await texts('.diff .added').toEqual([expect.stringContaining('+  return cart.lines')])
  })

  test('a repair whose file is gone says so', async () => {
    await open('large', '#/repairs')
    await texts('.row:has(.badge.warn) .title').toEqual([expect.stringContaining('TypeError')])
  })

  test('shows what followed each hint, and the true counts of partner files', async () => {
    await open('shop', '#/hints')
    await texts('.hint:has(h2:text-is("Repair")) .badge').toEqual(['Followed, and the check passed'])
    await texts('.tally th[scope="col"]').toEqual(['Given', 'Worked', 'Followed', 'Unknown'])
    await texts('.tally tr:has(th:text-is("Repair")) td').toEqual(['1', '1', '–', '–'])
    await follow('Partner files')
    await page.getByLabel('Filter by path').fill('./GO.SUM')
    await texts('.partners:first-child').toEqual(['go.sumgo.modin 8 of its last 8 commits'])
  })

  test('finds an error line, a phrase, a path and Chinese, and shows why', async () => {
    await open('shop')
    for (const [query, title, mark] of [
      [PASTED, 'Why does the check say', 'Formatter'],
      ['"sums the order lines"', 'Mend the cart total', 'order'],
      ['./src/cart.js', 'Mend the cart total', 'cart'],
      ['运单', 'Check the price label', '运单'],
    ]) {
      await page.getByRole('searchbox').fill(query)
      await texts('h1').toEqual([`Results for “${query}”`])
      await page.locator('[aria-busy="true"]').waitFor({ state: 'detached' })
      const best = '.part:has(h2:text-is("Past work")) .row:first-child'
      await texts(`${best} .title`).toEqual([expect.stringContaining(title)])
      await texts(`${best} mark`).toContain(mark)
    }
  })

  test('the repair for a pasted error comes before past work', async () => {
    await open(
      'shop',
      `#/search?q=${encodeURIComponent("TypeError: Cannot read properties of undefined (reading 'reduce')")}`,
    )
    await texts('.part h2').toEqual(['Lessons', 'Past work'])
  })

  test('ranks as the CLI does, and holds one page of 5,000 tasks at a time', async () => {
    await open('large', '#/tasks?page=9999')
    await texts('.pager > .soft').toEqual(['4,981–5,000 of 5,000'])
    expect(await page.locator('*').count()).toBeLessThan(1000)
    for (const query of ['parcel4321', 'price label', 'order lines total']) {
      await page.getByRole('searchbox').fill(query)
      const ranked = (await ask(repo, 'lookup', query)).map(({ intent }) => intent)
      expect(ranked).not.toEqual([])
      await texts('.part:has(h2:text-is("Past work")) .title').toEqual(ranked)
    }
  })

  test('Reload and Back keep the search, the page, the open item, the theme and the language', async () => {
    await open('shop')
    await page.getByRole('button', { name: 'Dark' }).click()
    await page.getByRole('button', { name: '中文' }).click()
    await page.getByRole('searchbox').fill('order lines')
    await texts('h1').toEqual(['“order lines”的搜索结果'])
    await follow('Mend the cart total')
    await page.reload()
    await texts('h1').toEqual(['Mend the cart total'])
    expect(await isDark(page.locator('.app'))).toBe(true)
    await page.goBack()
    await texts('h1').toEqual(['“order lines”的搜索结果'])
    expect(await page.getByRole('searchbox').inputValue()).toBe('order lines')
    await page.goto(`${reports.shop}#/item/0000`)
    await texts('h1').toEqual(['未找到'])
  })

  test('works by keyboard alone, and comes back to the row that was opened', async () => {
    await open('shop')
    await page.locator('h1').waitFor()
    await press('2')
    await texts('h1:focus').toEqual(['Tasks'])
    await press('Tab', 'Tab', 'Tab', 'Enter')
    await texts('h1:focus').toEqual(['Check the price label'])
    await press('Shift+Tab', 'Enter')
    await texts('a:focus').toEqual(['Check the price label'])
    await press('/', ...'tabs 2')
    await texts('h1').toEqual(['Results for “tabs 2”'])
    await press('Escape')
    await texts('h1').toEqual(['Tasks'])
  })

  test('stored text stays text, and the policy refuses what is added later', async () => {
    await open('shop', '#/notes')
    await texts('.title').toEqual([MARKUP])
    await follow('Tasks')
    await texts('.row:first-child .title').toEqual([`${MARKUP} is in the label`])
    await follow('Why does the check say')
    await texts('.prose').toContain(`The file was saved with tabs. ${MARKUP}`)
    expect([await page.locator('img').count(), await page.locator('script').count()]).toEqual([0, 2])
    await page.evaluate(() => document.body.append(Object.assign(new Image(), { src: 'data:image/svg+xml,<svg/>' })))
    await expect.poll(() => trouble.join()).toContain('Content Security Policy')
    trouble = []
  })
})
