import * as v from 'valibot'
import { numberOf } from '../../analysis/attempts/passes.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { digest } from '../../base/text.ts'
import type { Db } from '../../store/db.ts'
import { id, time } from '../../store/fields.ts'
import { defineRecords } from '../../store/record-type.ts'

const schema = v.object({ id, taskId: id, time, passes: v.array(v.tuple([v.number(), time])) })

/** What one task saw work, and when. It is only numbers, and outlasts its task: else forgetting would revive failures. */
export type Passes = v.InferOutput<typeof schema>

export const PASSES = defineRecords<Passes>({
  name: 'passes',
  table: 'passes',
  schema,
  identify: record => record,
  residue: record => record,
  describe: ({ passes }) => ({ title: `Digests of ${passes.length} commands and checks that worked`, details: [] }),
  derived: {
    tables: { last_passes: '(pass INTEGER PRIMARY KEY, time INTEGER NOT NULL)' },
    add(db, { passes }) {
      db.run(
        `INSERT INTO last_passes SELECT value ->> 0, value ->> 1 FROM json_each(?) WHERE true
         ON CONFLICT DO UPDATE SET time = max(time, excluded.time)`,
        JSON.stringify(passes),
      )
    },
    remove() {},
  },
})

export function passesOfTask({ task, passes }: TaskAnalysis): Passes[] {
  const numbered = Array.from(passes, ([pass, time]): [number, number] => [numberOf(pass), time || task.time])
  return numbered.length > 0
    ? [{ id: digest('passes', task.id), taskId: task.id, time: task.time, passes: numbered }]
    : []
}

/** When any of these passes was last seen, or -1. */
export function lastPassOf(db: Db, passes: number[]): number {
  if (passes.length === 0) return -1
  const sql = 'SELECT max(time) FROM json_each(?) JOIN last_passes ON pass = value'
  return db.column<number | null>(sql, JSON.stringify(passes))[0] ?? -1
}
