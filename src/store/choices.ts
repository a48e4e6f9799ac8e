import { existsSync, readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { type Db, SQLITE, sqliteCode } from './db.ts'
import { asJson, writeIfChanged } from './files.ts'
import type { Store } from './open.ts'
import { upgraded, versionOf } from './record-type.ts'
import { addRecord, insertRow } from './records.ts'

/**
 * `forgotten` and `pruned` hold ids that must not come back, and `published` the name that each shared item has.
 * `published-from` tells what the item then was. `wrong` holds the memories that are kept but never told.
 * `withdrawn` holds the names of shared files. `setting` holds `clone`, `auto-share`, `rebuild` and `erase`.
 * `older-id` leads from today's name for a memory to the id that an older format gave it.
 */
type Kind = 'forgotten' | 'pruned' | 'published' | 'published-from' | 'withdrawn' | 'wrong' | 'older-id' | 'setting'

type Choices = { kind: Kind; id: string; value: string }[]
/** By table: the records that a person wrote, and what stays of forgotten tasks. */
type Written = Record<string, { data: string; version?: number }[] | undefined>

export const FORGOTTEN = "(SELECT id FROM choices WHERE kind = 'forgotten')"
export const PUBLISHED = "SELECT value FROM choices WHERE kind = 'published' AND value != ''"

export function choiceOf(db: Db, kind: Kind, id: string): string | undefined {
  return db.column('SELECT value FROM choices WHERE kind = ? AND id = ?', kind, id)[0]
}

export function isChosen(db: Db, kind: Kind, id: string): boolean {
  return choiceOf(db, kind, id) !== undefined
}

export function allChosen(db: Db, kind: Kind): string[] {
  return db.column('SELECT id FROM choices WHERE kind = ?', kind)
}

/** No value takes the choice back. */
export function choose(db: Db, kind: Kind, id: string, value: string | undefined): void {
  if (value === undefined) db.run('DELETE FROM choices WHERE kind = ? AND id = ?', kind, id)
  else db.run('INSERT OR REPLACE INTO choices VALUES (?, ?, ?)', kind, id, value)
}

/** A write that changes what the user decided. No log can rebuild that, so it is also kept beside the database. */
export function writeChoices<Result>(store: Store, work: () => Result): Promise<Result> {
  if (store.refusal) return Promise.reject(store.refusal)
  return store.db.write(() => {
    const result = work()
    backUp(store)
    return result
  })
}

/** For a new database. A backup beside it means that an earlier one was lost. */
export function restoreChoices(store: Store, note: (text: string) => void): void {
  const { db } = store
  const path = backupPath(store)
  if (existsSync(path)) {
    const text = new TextDecoder().decode(readFileSync(path))
    try {
      const backup: { choices: Choices } & Written = JSON.parse(text)
      for (const { kind, id, value } of backup.choices) choose(db, kind, id, value)
      for (const type of db.types) {
        for (const { data, version = 1 } of backup[type.table] ?? []) {
          const entry = { type, record: upgraded(type, version, JSON.parse(data)) }
          if (!addRecord(db, entry) && type.residue) insertRow(db, entry, '')
        }
      }
    } catch (error) {
      if (sqliteCode(error) === SQLITE.full) throw error
      const aside = `${path}.corrupt-${Date.now()}`
      renameSync(path, aside)
      note(
        `The backup of your choices was damaged, and is kept as ${aside}. What you pinned or forgot needs saying again.`,
      )
    }
    choose(db, 'setting', 'rebuild', 'due')
  }
}

export function backUp(store: Store): void {
  const { db } = store
  const written = db.types
    .filter(type => type.source === 'person' || type.residue)
    .map(type => {
      const where = type.source === 'person' ? "origin = ''" : `task IN ${FORGOTTEN}`
      return [type.table, db.all(`SELECT data, ? AS version FROM ${type.table} WHERE ${where}`, versionOf(type))]
    })
  const backup = { choices: db.all('SELECT kind, id, value FROM choices'), ...Object.fromEntries(written) }
  writeIfChanged(backupPath(store), asJson(backup))
}

function backupPath({ folder }: Store): string {
  return join(folder, 'choices.json')
}
