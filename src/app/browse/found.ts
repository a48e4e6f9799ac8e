import { clip } from '../../base/text.ts'
import type { Memory } from '../../engine/memory.ts'
import { COMPACTED_STEP } from '../../memories/compacted-steps/record.ts'
import { indexedRows } from '../../store/browsing.ts'
import type { Db } from '../../store/db.ts'
import type { RecordType } from '../../store/record-type.ts'
import { lookup, TASK_TYPES } from '../find/lookup.ts'
import { Items } from './items.ts'
import { keptUntilChange } from './kept.ts'
import { finderOf, MOST_HITS, resultsOf, type Text } from './search.ts'
import { sectionsOf } from './sections.ts'
import type { Results } from './shapes.ts'
import { loadedShelf } from './shelf.ts'

/** Past work is found by the CLI's own search. All other kinds are lessons, found by how they describe themselves. */

const WORK = [...TASK_TYPES, COMPACTED_STEP.name]
const LONGEST_OUTPUT = 10_000

const keptFinder = keptUntilChange<ReturnType<typeof finderOf>>()

export async function searchMemory(memory: Memory, text: string): Promise<Results> {
  const { db } = memory
  const items = new Items(memory)
  const find = keptFinder(db, () => {
    const shelf = loadedShelf(db, db.types.filter(isLesson))
    return finderOf(lessonTextsOf(db, new Items(memory, shelf)))
  })
  const work = await lookup(db, { text, kinds: WORK, limit: MOST_HITS.tasks + 1 })
  const tasks = work.map(({ passage, ...found }) => ({
    id: 'type' in found ? found.type.identify(found.record).id : found.task.id,
    passage,
  }))
  return resultsOf({ lessons: find(text), tasks }, id => items.one(id))
}

function isLesson({ name }: RecordType): boolean {
  return !WORK.includes(name)
}

export function lessonTextsOf(db: Db, items: Items): Text[] {
  const lessons = sectionsOf(db).filter(({ type }) => isLesson(type))
  return lessons.flatMap(({ ids }) => ids()).flatMap(id => items.text(id) ?? [])
}

/** What the CLI's search holds of past work, newest first. */
export function taskTextsOf(db: Db): Text[] {
  return db.types
    .filter(type => WORK.includes(type.name))
    .flatMap(type =>
      indexedRows(db, type).flatMap(({ id, data, origin }) => {
        const text = type.searchText?.(JSON.parse(data), origin)
        if (!text) return []
        return { id, ...text, body: type === COMPACTED_STEP ? clip(text.body, LONGEST_OUTPUT) : text.body }
      }),
    )
}
