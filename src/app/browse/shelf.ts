import { idsTaughtBy, proofsOf, tasksThatTaught } from '../../store/browsing.ts'
import type { Db } from '../../store/db.ts'
import type { Entry, RecordType } from '../../store/record-type.ts'
import { allRecords, recordOf } from '../../store/records.ts'

/** How memories are looked up by id and by task. Where several types have an id, the first in the list stands for it. */
export interface Shelf {
  entryOf(id: string): Entry | undefined
  /** Newest first. */
  tasksThatTaught(type: RecordType, id: string): string[]
  idsTaughtBy(type: RecordType, taskId: string): string[]
}

/** For a page, which needs a few. */
export function askingShelf(db: Db): Shelf {
  return {
    entryOf(id) {
      for (const type of db.types) {
        const record = recordOf(db, type, id)
        if (record) return { type, record }
      }
      return undefined
    },
    tasksThatTaught: (type, id) => tasksThatTaught(db, type, id),
    idsTaughtBy: (type, taskId) => idsTaughtBy(db, type, taskId),
  }
}

/** For a report or a search index, which needs them all: each table is read once. */
export function loadedShelf(db: Db, types = db.types): Shelf {
  const entries = new Map<string, Entry>()
  const proofs = new Map<RecordType, Record<'byId' | 'byTask', Map<string, { id: string; task: string }[]>>>()
  for (const type of types.toReversed()) {
    for (const record of allRecords(db, type)) entries.set(type.identify(record).id, { type, record })
    const rows = proofsOf(db, type)
    proofs.set(type, { byId: Map.groupBy(rows, row => row.id), byTask: Map.groupBy(rows, row => row.task) })
  }
  return {
    entryOf: id => entries.get(id),
    tasksThatTaught: (type, id) => (proofs.get(type)?.byId.get(id) ?? []).map(row => row.task),
    idsTaughtBy: (type, taskId) => (proofs.get(type)?.byTask.get(taskId) ?? []).map(row => row.id),
  }
}
