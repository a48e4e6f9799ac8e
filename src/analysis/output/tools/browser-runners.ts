import { failure } from '../findings.ts'
import type { Lines } from '../lines.ts'
import { type Finding, type Groups, type Row, row } from '../row.ts'
import { report, untimed } from './js-runners.ts'

/** Its line and column change with each edit above it. */
function playwrightId(title: string): string {
  return untimed(title.replace(/ ─+$/, ''))
    .replace(/:\d+:\d+ ›/, ' ›')
    .replace(/ \(retry #\d+\)$/, '')
}

const MOCHA_HEADING = /^\d+\) /

/** Mocha gives each suite a line, and ends the test's own with a colon. */
function mochaReport([, first]: Groups, lines: Lines, at: number): Finding | undefined {
  const last = lines.near(at, 6, /^(.+):$/, /^$|^\d+\) /)
  if (!last || !/^\w*Error\b/.test(lines.near(last.line, 2, /^./)?.input ?? '')) return undefined
  const inner = Array.from({ length: last.line - at }, (_, i) => lines.text(at + 1 + i))
  return report([first, ...inner].join(' ').slice(0, -1), lines, last.line, MOCHA_HEADING)
}

export const BROWSER_RUNNERS: Row[] = [
  row('playwright', [
    [/^✘ +\d+ (\S.* › .*)$/, ([, title]) => failure(playwrightId(title))],
    [/^\d+\) (\S.*:\d+:\d+ › .*)$/, ([, title], lines, at) => report(playwrightId(title), lines, at, MOCHA_HEADING)],
  ]),
  // Cypress reports through Mocha.
  row('mocha', [[/^\d+\) (?!(?:Error|Failure):$)(\S.*)$/, mochaReport]]),
]
