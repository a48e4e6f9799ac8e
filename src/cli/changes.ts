import type { Change } from '../install/change.ts'
import type { Cli } from './io.ts'

/** Says what was changed, and reports each step that failed. */
export function showChanges(cli: Cli, changes: Change[]): void {
  cli.show(changes, () => changes.filter(({ ok }) => ok).map(({ text }) => text))
  for (const { text } of changes.filter(({ ok }) => !ok)) cli.fail(text)
}
