import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { type Browser, chromium } from 'playwright-core'
import { describe, test } from 'vitest'

const MISSING = 'chromium is not on PATH, and TMEM_CHROMIUM does not name it'

const executablePath =
  process.env.TMEM_CHROMIUM ||
  (process.env.PATH ?? '')
    .split(delimiter)
    .map(folder => join(folder, 'chromium'))
    .find(existsSync)

/** Headless Chromium, with its own calls to the network switched off. */
export function launchBrowser(): Promise<Browser> {
  if (!executablePath) throw new Error(MISSING)
  const args = [
    '--disable-gpu',
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ]
  return chromium.launch({ executablePath, args })
}

/** A suite that needs Chromium. Without it the suite is skipped, with the reason; in CI it runs, and so fails. */
export function describeInBrowser(name: string, suite: () => void): void {
  if (executablePath || process.env.CI) describe(name, suite)
  else test.skip(`${name}: skipped because ${MISSING}`)
}
