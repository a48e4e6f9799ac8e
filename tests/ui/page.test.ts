import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Browser, Page } from 'playwright-core'
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { renderReport } from '../../src/ui/render.ts'
import { describeInBrowser, launchBrowser } from '../support/browser.ts'
import { EMPTY, sample } from './sample.ts'

describeInBrowser('the report', () => {
  let folder: string
  let browser: Browser
  let page: Page
  let trouble: string[]

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'tmem-report-'))
    browser = await launchBrowser()
  })
  afterAll(async () => {
    await browser?.close()
    rmSync(folder, { recursive: true })
  })
  afterEach(async () => {
    await page.close()
    expect(trouble).toEqual([])
  })

  /** Any error, policy violation or request beyond the file itself fails the test. */
  async function open(data, options = {}) {
    const file = join(folder, 'report.html')
    const url = pathToFileURL(file).href
    writeFileSync(file, renderReport(data))
    trouble = []
    page = await browser.newPage({ offline: true, timezoneId: 'UTC', ...options })
    page.on('pageerror', error => trouble.push(error.message))
    page.on('console', message => trouble.push(message.text()))
    page.on('request', request => request.url() === url || trouble.push(request.url()))
    await page.goto(url)
  }
  const texts = selector => page.locator(selector).allTextContents()
  const text = selector => page.locator(selector).first().innerText()
  const shownSections = () => texts('section:visible h2')
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  const openAllRows = async () => {
    await page.$$eval('summary', rows => rows.map(row => row.click()))
    await page.waitForFunction(() => [...document.querySelectorAll('details')].every(row => row.children.length === 2))
  }

  test('shows every kind of memory', async () => {
    await open(sample())
    expect(await texts('#overview b')).toEqual(['2', '3', '15', '15', '5', '100'])
    expect(await text('.fact')).toMatch(/npm test\s+not jest/)
    expect(await texts('.diff .added')).toEqual(["+    return this.number?.trim() ?? ''\n"])
    expect(await texts('.record >> nth=0 >> span:has(b)')).toEqual(['9 given', '8 followed', '7 turned green'])
    expect(await text('#playbooks .item:nth-child(3)')).toMatch(/L1.*deliver has changed/s)
    expect(await texts('#tasks .item:first-child .mark')).toEqual(['R', '!', 'E', '✓'])
    expect(await texts('#hints tr:has(th:text-is("repair")) td')).toEqual(['40', '20', '10', '10', '–', '12,000'])
    expect(await texts('#hints tr:has(th:text-is("facts")) td')).toEqual(['20', '–', '–', '–', '20', '6,000'])
  })

  test('shows time 0 as undated, and charts every other hint', async () => {
    await open(sample())
    await openAllRows()
    expect(await text('#tasks .item:nth-child(5) .meta')).toContain('undated')
    expect(await text('#hints')).toContain('2 hints without a date')
    expect(await text('main')).not.toMatch(/1970|NaN|undefined/)
    const given = await texts('[aria-label="Hints by date"] td:nth-child(2)')
    expect(given.reduce((total, cell) => total + Number(cell), 0)).toBe(98)
  })

  test('the co-change map gives the links of the picked file', async () => {
    await open(sample())
    const strengths = () => texts('.map >> nth=0 >> .strength')
    expect(await strengths()).toEqual(['', '→ 90% · 18 commits', '→ 60% · 7 commits', '← 50% · 4 commits'])
    await page.getByRole('button', { name: 'waybill.test.ts' }).press('Enter')
    expect(await strengths()).toEqual(['→ 75% · 18 commits', '', '', ''])
  })

  test('searches all sections, by every word, in any case or script', async () => {
    await open(sample())
    await page.fill('input', 'WAYBILL')
    expect(await shownSections()).toEqual(['Repairs', 'Playbooks', 'Tasks', 'Co-change'])
    expect(await page.evaluate(() => CSS.highlights.get('match').size)).toBeGreaterThan(0)
    await page.fill('input', '运单 session-6')
    expect(await texts('.intent')).toEqual(['修复运单号为空时的崩溃', '修复运单号为空时的崩溃'])
    await page.fill('input', '(.*')
    expect([await text('#status'), await shownSections()]).toEqual(['No results for “(.*”', []])
  })

  test('works by keyboard alone', async () => {
    await open(sample())
    await press('/', ...'printer')
    expect(await shownSections()).toEqual(['Facts'])
    await press('Escape', 'Tab', '4', 'Tab', 'Tab', 'Tab', 'Enter')
    expect(await text('#tasks .pager span')).toBe('13–15 of 15')
    await press('Tab', 'Tab', 'Enter')
    expect(await text('#tasks .opened')).toContain('session-12')
  })

  test('follows the system theme until the toggle is pressed', async () => {
    await open(sample(), { colorScheme: 'dark' })
    const isDark = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 128)
    expect(await isDark()).toBe(true)
    await page.getByRole('button', { name: 'Switch to the light theme' }).press('Space')
    expect(await isDark()).toBe(false)
  })

  test('holds a page of 5,000 tasks at a time, and finds any of them', async () => {
    await open(sample(5000))
    expect(await page.locator('*').count()).toBeLessThan(2000)
    await page.locator('#tasks').getByRole('button', { name: 'Last' }).click()
    expect(await text('#tasks .pager span')).toBe('4,993–5,000 of 5,000')
    await page.fill('input', 'session-4321')
    expect(await text('#status')).toMatch(/^2 results/)
  })

  test('fits a phone, long paths and all', async () => {
    await open(sample(), { viewport: { width: 320, height: 640 } })
    await openAllRows()
    const tooWide = await page.$$eval('html, .rows, .item', all =>
      all.filter(box => box.scrollWidth > box.clientWidth).map(box => box.textContent.slice(0, 60)),
    )
    expect(tooWide).toEqual([])
  })

  test('an empty memory says how to fill it', async () => {
    await open(EMPTY)
    expect(await texts('#start code')).toEqual(['tmem init', 'tmem capture --all', 'tmem report'])
  })

  test('stored text stays text', async () => {
    const markup = '</script><!--<script><img src=x onerror=console.log(1)>&amp; {{x}} $& \u2028'
    const fixed = ['kind', 'role', 'status', 'outcome']
    const spoil = (key, value) =>
      typeof value === 'string' && !fixed.includes(key) ? `\u001b[31m\u202e${markup}${value}` : value
    await open(JSON.parse(JSON.stringify(sample(), spoil)))
    await openAllRows()
    expect(await texts('h1')).toEqual([`${markup}parcel-tracker`])
    for (const id of ['facts', 'repairs', 'playbooks', 'tasks', 'cochange'])
      expect((await texts(`#${id}`))[0]).toContain(markup)
    expect([await page.locator('img').count(), await page.locator('script').count()]).toEqual([0, 2])
  })

  test('its policy refuses an image that is added later', async () => {
    await open(EMPTY)
    const refused = await page.evaluate(
      () =>
        new Promise(resolve => {
          addEventListener('securitypolicyviolation', event => resolve(event.effectiveDirective))
          document.body.append(Object.assign(new Image(), { src: 'data:image/svg+xml,<svg/>' }))
        }),
    )
    expect(refused).toBe('img-src')
    await expect.poll(() => trouble.join()).toContain('Content Security Policy')
    trouble = []
  })
})
