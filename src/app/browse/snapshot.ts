import { gunzipSync, gzipSync } from 'node:zlib'
import { clip, printable } from '../../base/text.ts'
import type { Memory } from '../../engine/memory.ts'
import type { Summary } from '../../evidence/summaries/record.ts'
import { COMPACTED_STEP } from '../../memories/compacted-steps/record.ts'
import { tasksIn } from '../../store/browsing.ts'
import type { Front, HintView, Item, Lesson, Overview, PartnerGroup, Shelf } from './shapes.ts'
import { shelfOf } from './shelf.ts'

/** A report holds the memory in parts, of which a page unpacks only those that it shows. */
export interface Parts {
  front: { overview: Overview; front: Front }
  lessons: Lesson[]
  tasks: Awaited<ReturnType<Shelf['tasks']>>
  changes: Awaited<ReturnType<Shelf['changes']>>
  partners: PartnerGroup[]
  hints: HintView[]
  /** The ids in each part of items. The first `work` parts hold past work. */
  contents: { ids: string[][]; work: number }
  [items: number]: PackedItem[]
}

export type PackedItem = Item & { traceId: string | undefined }

/** Each part as gzipped JSON in base64, the front first. */
export type Snapshot = Map<keyof Parts, string>

const ITEMS_A_PART = 100
const ROOM = 14_500_000
const BRIEF = { prompt: 300, conclusion: 500, files: 10 }

/** Each part is packed as soon as it is made, so that a large memory is never held whole. */
export async function snapshotOf(memory: Memory, room = ROOM): Promise<Snapshot> {
  await memory.updateHistory()
  const shelf = shelfOf(memory)
  const [overview, lessons, tasks] = [await shelf.overview(), await shelf.lessons(), await shelf.tasks()]
  const work = inParts([...tasks, ...tasksIn(memory.db, [COMPACTED_STEP])].map(({ id }) => id))
  const hints = await shelf.hints(0, overview.counts.hints)
  // A hint may lead to what no list has, such as a failure that has since passed.
  const others = [...lessons, ...hints.flatMap(({ memories }) => memories)].map(({ id }) => id)
  const ids = [...work, ...inParts([...new Set(others).difference(new Set(work.flat()))])]
  const snapshot: Snapshot = new Map()
  const add = <Name extends keyof Parts>(name: Name, part: Parts[Name]): unknown =>
    snapshot.set(name, gzipSync(printableJson(part)).toString('base64'))
  add('front', { overview, front: await shelf.front() })
  add('lessons', lessons)
  add('tasks', tasks)
  add('changes', await shelf.changes())
  add('partners', await shelf.partners())
  add('hints', hints)
  add('contents', { ids, work: work.length })
  for (const [number, own] of ids.entries()) {
    const items: PackedItem[] = []
    for (const id of own) {
      const item = await shelf.item(id)
      if (item) items.push({ ...item, traceId: shelf.traceIdOf(id) })
    }
    add(number, items)
  }
  const size = (): number => snapshot.values().reduce((sum, part) => sum + part.length, 0)
  // Where that is too much, the oldest tasks lose their diffs, and then all but their gist.
  for (const cut of [withoutDiff, inBrief]) {
    for (let number = work.length - 1; number > 0 && size() > room; number--) {
      const items: PackedItem[] = JSON.parse(String(gunzipSync(Buffer.from(snapshot.get(number) ?? '', 'base64'))))
      add(
        number,
        items.map(item => (item.summary ? { ...item, summary: cut(item.summary), isCut: true } : item)),
      )
    }
  }
  return snapshot
}

function withoutDiff(task: Summary): Summary {
  return { ...task, diff: '' }
}

function inBrief({ prompt, conclusion, files, ...task }: Summary): Summary {
  return {
    ...{ ...task, followUps: [], otherClosings: [], reports: [], steps: [], checks: [] },
    prompt: clip(prompt, BRIEF.prompt),
    conclusion: clip(conclusion, BRIEF.conclusion),
    files: files.slice(0, BRIEF.files),
  }
}

function inParts(ids: string[]): string[][] {
  return Object.values(Object.groupBy(ids, (_, i) => Math.floor(i / ITEMS_A_PART))) as string[][]
}

/** Without the escapes and overrides that could make stored text read as something else. */
export function printableJson(data: unknown): string {
  return JSON.stringify(data, (_, value) => (typeof value === 'string' ? printable(value) : value))
}
