import { printable } from '../../base/text.ts'
import type { Memory } from '../../engine/memory.ts'
import { countHints, hintsFrom, markedWrong } from '../../store/browsing.ts'
import { lessonTextsOf, taskTextsOf } from './found.ts'
import { highlightsOf } from './highlights.ts'
import { hintTallyOf, hintView } from './hints.ts'
import { Items } from './items.ts'
import { overviewOf, partnerGroupsOf, sectionsOf } from './sections.ts'
import type { Snapshot } from './shapes.ts'
import { loadedShelf } from './shelf.ts'

/** The whole memory, for a report. */
export async function snapshotOf(memory: Memory): Promise<Snapshot> {
  const { db } = memory
  const reader = new Items(memory, loadedShelf(db))
  const lists = Object.fromEntries(sectionsOf(db).map(({ name, ids }) => [name, ids()]))
  const hints = hintsFrom(db, 0, countHints(db)).map(hint => hintView(db, reader, hint))
  const wrong = markedWrong(db).map(id => reader.link(id))
  // A link may lead to what no section lists, such as a command that was seen to fail.
  const ids = new Set([
    ...Object.values(lists).flat(),
    ...[...wrong, ...hints.flatMap(hint => hint.memories)].map(({ id }) => id),
  ])
  const items = []
  for (const id of ids) {
    const item = await reader.one(id)
    if (!item) continue
    items.push(item)
    for (const link of [...item.taughtBy, ...(item.task?.taught ?? []), ...(item.playbook?.tasks ?? [])])
      ids.add(link.id)
  }
  return {
    ...{ writtenAt: Date.now(), overview: overviewOf(memory), items, lists, hints, wrong },
    highlights: await highlightsOf(db, reader),
    texts: { lessons: lessonTextsOf(db, reader), tasks: taskTextsOf(db) },
    partners: await partnerGroupsOf(memory),
    hintTally: hintTallyOf(db),
  }
}

/** Without the escapes and overrides that could make stored text read as something else. */
export function printableJson(data: unknown): string {
  return JSON.stringify(data, (_, value) => (typeof value === 'string' ? printable(value) : value))
}
