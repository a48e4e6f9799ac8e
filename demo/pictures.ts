// Takes the pictures in docs/ from the demo's shop, in the real dsh web.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { launchBrowser } from '../tests/support/browser.ts'
import { tmem } from '../tests/support/cli.ts'
import { PROJECT, scratchHome } from '../tests/support/host.ts'
import { bash } from '../tests/support/model.ts'
import { scratchDir } from '../tests/support/repo.ts'
import { startWeb } from '../tests/support/web.ts'
import { FIRST_SESSION, SECOND_SESSION } from './sessions.ts'
import { makeShop } from './shop.ts'

const AGAIN: typeof FIRST_SESSION = [
  'Do the tests pass?',
  ['npm test', 'bin/test', 'npm run generate', 'bin/test'].map(command => bash(command)),
]
/** DSH’s list of sessions, which is cut off. */
const SIDEBAR = 280
const viewport = { width: 1000, height: 1360 }

const shop = makeShop()
const home = scratchHome()
const [browser, web] = await Promise.all([launchBrowser(), startWeb({ home, cwd: shop.root })])
try {
  const { workspace } = await web.call('workspace.create', { path: shop.root })
  for (const [title, replies] of [FIRST_SESSION, AGAIN, SECOND_SESSION]) {
    const { sessionId } = await web.call('session.create', { workspaceId: workspace.workspaceId })
    await web.call('session.rename', { sessionId, title })
    await web.prompt(sessionId, title, replies)
    if (title === FIRST_SESSION[0]) shop.commit(title)
    shop.git('clean', '-fdx')
  }

  for (const [locale, name] of [
    ['en-US', 'tab.png'],
    ['zh-CN', 'tab.zh.png'],
  ] as const) {
    const page = await browser.newPage({ locale, viewport: { ...viewport, width: viewport.width + SIDEBAR } })
    await page.addLocatorHandler(page.getByRole('button', { name: /^(Continue|继续)$/ }), button => button.click())
    await page.goto(web.url)
    await page.getByRole('treeitem', { name: SECOND_SESSION[0].slice(0, 20) }).click()
    await page.getByRole('tab', { name: /^(Memory|记忆)$/ }).click()
    await page.locator('.chart').first().waitFor()
    await page.screenshot({ path: join(PROJECT, 'docs', name), clip: { ...viewport, x: SIDEBAR, y: 0 } })
  }

  const report = join(scratchDir(), 'report.html')
  tmem(['report', '--out', report], { cwd: shop.root, home })
  const page = await browser.newPage({ locale: 'en-US', colorScheme: 'dark', viewport: { ...viewport, height: 920 } })
  await page.goto(`${pathToFileURL(report)}#/lessons`)
  await page.locator('.diff').waitFor()
  await page.screenshot({ path: join(PROJECT, 'docs/report.png') })
} finally {
  await Promise.all([browser.close(), web.stop()])
}
