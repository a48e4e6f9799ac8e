import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Store } from './open.ts'

/** The views are files for people and scripts. Links in the tree lead to them, so they hold only what `share` could publish. */

export const REPORT = 'report.html'
export const TO_A_VIEW = /(?:^|[/\\])tmem[/\\]views[/\\][^/\\]+[/\\]?$/
/** The `format` field of the JSON views. It rises only when their documented fields change. */
export const VIEW_FORMAT = 1

/** It holds prompts, so it is no view. */
export function reportPath({ folder, refusal }: Store): string {
  if (refusal) throw refusal
  return join(folder, REPORT)
}

export function viewsFolder({ folder, refusal }: Store): string {
  if (refusal) throw refusal
  const views = join(folder, 'views')
  mkdirSync(views, { recursive: true })
  return views
}

export function isReport(text: string): boolean {
  return /^<!doctype html>/i.test(text) && text.slice(0, 2000).includes('<title>tmem report')
}
