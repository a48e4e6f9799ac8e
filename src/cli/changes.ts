import type { Change } from '../install/change.ts'
import type { Io, JsonOption } from './io.ts'
import { show } from './show.ts'

/** Says what was changed, and reports each step that failed. */
export function showChanges(io: Io, options: JsonOption, changes: Change[]): void {
  show(io, options, changes, () => changes.filter(({ ok }) => ok).map(({ text }) => text))
  for (const { text } of changes.filter(({ ok }) => !ok)) io.fail(text)
}
