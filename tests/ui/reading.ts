/** What a person can read, which is the same in the tab and in the report. Each check starts on any page. */

import { expect } from 'vitest'
import { dayOf } from '../../src/base/dates.ts'
import { wordsIn } from '../../src/ui/words/index.ts'
import { ask, summaries } from '../support/store.ts'
import { GLOBS, MARKUP, OPEN_TASK, PASTED, TYPE_ERROR } from './memories.ts'

/** The browser's day is never the machine's at both of these. */
export const READERS = [
  { language: 'en', options: { locale: 'en-US', timezoneId: 'Pacific/Kiritimati' } },
  { language: 'zh', options: { locale: 'zh-CN', timezoneId: 'Pacific/Pago_Pago' } },
]

export function handsOn(page, language) {
  const [app, t] = [page.locator('.app'), wordsIn(language)]
  const loaded = () => app.locator('[aria-busy="true"]').first().waitFor({ state: 'detached' })
  const texts = selector => expect.poll(() => page.locator(selector).allTextContents(), { timeout: 10_000 })
  const follow = async (name, within = app) => {
    await within.getByRole('link', { name }).first().click()
    await loaded()
  }
  return {
    ...{ page, app, t, texts, follow, loaded },
    go: section => follow(t(`page.${section}`), app.locator('.sections')),
    press: (name, within = app) => within.getByRole('button', { name, exact: true }).first().click(),
    row: text => app.locator('.row', { hasText: text }).first(),
    part: title => `.part:has(> header h2:text-is("${title}"))`,
    async search(text) {
      await app.locator('search input').fill(text)
      await texts('.app h1').toEqual([t('resultsFor', { text })])
      await loaded()
    },
  }
}

const containing = text => expect.stringContaining(text)

export const READING = {
  async 'the overview tells what costs steps, what is open and what a session will hear'({ t, texts, go, part }, repo) {
    await go('overview')
    await texts('.app .heading p').toEqual([
      expect.stringMatching(/^(?:Hints so far: \d+\. Ended a failure: [1-9]|至今给出 \d+ 条提示：[1-9])/),
    ])
    await texts(`${part(t('costs'))} .row`).toEqual([expect.stringMatching(/pest.*bin\/test/s)])
    await texts(`${part(t('costs'))} > .command code`).toEqual(
      [(await ask(repo, 'lessons', '--markdown')).join('\n')].filter(Boolean),
    )
    await texts(`${part(t('told'))} blockquote`).toEqual([containing('bin/test'), containing(OPEN_TASK)])
    await texts('.chart li').toContainEqual(containing(t('kind.way')))
    await texts(`${part(t('open'))} .rows > li`).toEqual([
      expect.stringMatching(`^${OPEN_TASK}.*bin/test.*src/label.js.*main$`),
    ])
  },

  async 'lessons are one list, with filters, fixes to copy and titles to select'({ page, t, texts, go, follow, row }) {
    await go('lessons')
    await follow(t('kind.edit'))
    await texts('.row .title').toEqual([containing(TYPE_ERROR)])
    await texts('.row .diff .added').toEqual([containing('+  return cart.lines')])
    await follow(t('state.wrong'))
    await texts('.app .empty').toEqual([t('noLessons')])
    await follow(t('state.active'))
    await follow(t('kind.old'))
    await texts('.row').toEqual(
      ['gone', 'old'].map(name => {
        const mark = name === 'gone' ? t('fileGone') : ''
        return expect.stringMatching(
          `${name} coupons apply.*the \`${name}\` table is missing.*test/${name}.test.js ${mark}${t('failedCommand')}bin/test test/${name}`,
        )
      }),
    )
    await follow(t('kind.way'))
    await texts('.row .command b').toEqual(['bin/test'])
    await row('pest')
      .getByRole('button', { name: t('copy') })
      .click()
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('bin/test')
    const { x, y } = await row('pest').locator('.title').boundingBox()
    await page.mouse.move(x + 1, y + 10)
    await page.mouse.down()
    await page.mouse.move(x + 90, y + 10, { steps: 3 })
    await page.mouse.up()
    expect(await page.evaluate(() => String(getSelection()).length)).toBeGreaterThan(5)
    await texts('.app h1').toEqual([t('page.lessons')])
  },

  async 'work is grouped by the machine’s days, with its branch and its checks'(
    { app, t, texts, go, follow, row },
    repo,
  ) {
    const task = summaries(repo).find(({ intent }) => intent === OPEN_TASK)
    const day = dayOf(task.time)
    await go('tasks')
    for (const end of ['since', 'until']) await app.getByLabel(t(end), { exact: true }).fill(day)
    await texts('.day').toEqual([t.day(Date.parse(day), 'full')])
    expect(await row(OPEN_TASK).textContent()).toMatch(new RegExp(`${t('checks.red')}.*main`))
    await texts('.row .title').toContain(GLOBS)
    await app.getByLabel(t('hideIdle')).check()
    await texts('.row .title').not.toContain(GLOBS)
    await texts('.row .title').toContain(OPEN_TASK)
    await app.getByLabel(t('since'), { exact: true }).fill('2099-01-01')
    await texts('.app .empty').toEqual([t('noTasks')])
    await follow(t('anyTime'))
    await texts('.row .title').toEqual([OPEN_TASK, 'Mend the cart total'])
  },

  async 'a lesson leads to its task, with its conclusion, its steps and its diff'({ t, texts, go, follow, part }) {
    await go('lessons')
    await follow('TypeError')
    await follow('Mend the cart total')
    await texts('.steps .role').toEqual(['repair', 'read', 'edit', 'verify'].map(role => t(`role.${role}`)))
    await texts('.fix').toEqual([`${t('fixedBy')}src/cart.js`])
    await texts('.prose b').toEqual(['order lines'])
    await texts('.prose').toEqual([containing('in src/**/*.js and lib/**/*.js.')])
    await texts('.diff .added').toEqual([containing('+  return cart.lines')])
    await follow('src/cart.js')
    await texts(`${part(t('changedIt'))} .title`).toEqual(['Mend the cart total'])
  },

  async 'stored text is shown as it is, and a diff in a hint as a diff'({ page, t, texts, go, follow }) {
    await go('tasks')
    await texts('.row .title').toContain(`${MARKUP} is in the label`)
    await texts('.row .excerpt').toContainEqual(containing('in src/**/*.js and lib/**/*.js'))
    await follow(GLOBS)
    await texts('.app h1, .app blockquote').toEqual([GLOBS, GLOBS])
    await go('hints')
    await texts('.hint:last-child blockquote').toEqual([containing('in src/**/*.js, by `npm run lint`')])
    await texts('.hint:last-child .diff span').toEqual(['-if (a == 0)', '+if (a === 0)'])
    await texts('.hint:last-child dd').toEqual(['An older release wrote this.'])
    await texts('.hint dd').toContain(t('whyUntold'))
    await texts('.hint .badge').toContain(t('result.green'))
    expect(await page.locator('.app img').count()).toBe(0)
  },

  async 'a path gives its partners with Git’s counts, and an id its memory'({ t, texts, search }, repo) {
    await search(`${repo.root}/go.mod`)
    await texts('.partners').toEqual([`go.modgo.sum${t('sharedCommits', { shared: 8, n: 9 })}`])
    await texts('.app .empty').toEqual([])
    const [{ id }] = await ask(repo, 'lookup', 'cart total')
    for (const text of [id, id.slice(0, 8)]) {
      await search(text)
      await texts('.row .title, .app .empty').toEqual(['Mend the cart total'])
    }
    await search('zeppelin')
    await texts('.app .empty b').toEqual([t('noMatch')])
  },

  async 'search shows where it matches, and Down or Enter goes to the first result'({
    page,
    app,
    t,
    texts,
    search,
    part,
  }) {
    for (const [query, title, mark] of [
      [PASTED, 'Why does the check say'],
      ['"sums the order lines"', 'Mend the cart total', 'order'],
      ['运单', 'Check the price label', '运单'],
    ]) {
      await search(query)
      await texts(`${part(t('pastWork'))} .row:first-child .title`).toEqual([containing(title)])
      if (mark) await texts(`${part(t('pastWork'))} .row:first-child mark`).toContain(mark)
    }
    for (const [key, query, title] of [
      ['ArrowDown', 'euros', OPEN_TASK],
      ['Enter', TYPE_ERROR, TYPE_ERROR],
    ]) {
      await app.locator('search input').fill(query)
      await page.keyboard.press(key)
      await texts('.title:focus').toEqual([containing(title)])
    }
  },
}

/** For a crowded memory. */
export async function keepsItsPlace({ page, app, t, texts, go, follow, press, search, loaded }, repo, back) {
  const count = summaries(repo).filter(({ files }) => files[0]?.path === 'src/cart.js').length
  const topOf = async locator => Math.round((await locator.boundingBox()).y)
  const staysAt = (locator, top) => expect.poll(() => topOf(locator), { timeout: 10_000 }).toBe(top)
  const settled = async locator => {
    await locator.evaluate(element => element.scrollIntoView({ block: 'center' }))
    await page.evaluate(() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done))))
    return topOf(locator)
  }
  await go('tasks')
  await follow(t('pager.next'))
  await texts('.pager > .soft').toEqual([t('range', { from: 51, to: 100, total: 5000 })])
  const title = app.locator('.row .title').nth(30)
  const [top, name] = [await settled(title), await title.textContent()]
  await page.reload()
  await staysAt(title, top)
  await title.click()
  await texts('.app h1:focus').toEqual([name])

  await press(t('more'))
  const line = app.locator('.diff span').nth(70)
  const lineTop = await settled(line)
  await page.reload()
  await staysAt(line, lineTop)
  await back()
  await texts('.title:focus').toEqual([name])
  await staysAt(title, top)

  await search('src/cart.js')
  await texts('.part > header > .soft').toContain(t('newestFirst', { n: count }))
  await search('coupon rule')
  await press(t('more'))
  await follow('Coupon rule')
  await back()
  await loaded()
  await page.reload()
  await texts('.app [aria-expanded="true"]').toEqual([t('less')])
}
