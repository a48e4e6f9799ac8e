import { mapStrings } from '../base/strings.ts'
import { FORGOTTEN } from './choices.ts'
import type { Db } from './db.ts'
import type { Entry } from './record-type.ts'
import type { HintRecord } from './telemetry.ts'

const WORD = /[\p{L}\p{N}]+/gu

/**
 * Call once these records are removed. A hint loses its text if it was given in a forgotten task, or if none of its
 * memories is left. Any other loses only the words that it had from those records and from no other.
 */
export function cutHints(db: Db, forgotten: string[], removed: Entry[]): void {
  const gone = new Map(forgotten.map(id => [id, new Set<string>()]))
  for (const { type, record } of removed) {
    const { id, taskId } = type.identify(record)
    for (const key of [id, taskId]) gone.set(key, wordsIn([record], gone.get(key)))
  }
  const left = new Map<string, Set<string>>()
  const wordsLeftOf = (id: string): Set<string> => {
    const sql = (table: string): string =>
      `SELECT data FROM ${table} WHERE (id = ?1 OR task = ?1) AND +task NOT IN ${FORGOTTEN}`
    const words = left.get(id) ?? wordsIn(db.types.flatMap(({ table }) => db.records(sql(table), id)))
    left.set(id, words)
    return words
  }
  for (const { said, ...hint } of db.records<HintRecord>('SELECT data FROM hints')) {
    if (!said || !(forgotten.includes(said.taskId) || said.memories.some(id => gone.has(id)))) continue
    const kept = forgotten.includes(said.taskId) ? [] : said.memories.map(wordsLeftOf).filter(words => words.size > 0)
    const isGone = (word: string): boolean =>
      said.memories.some(id => gone.get(id)?.has(word)) && !kept.some(words => words.has(word))
    const words = mapStrings({ text: said.text, why: said.why }, (text, key) =>
      key === 'id' ? text : text.replace(WORD, word => (isGone(word) ? '…' : word)),
    )
    const data = kept.length > 0 ? { ...hint, said: { ...said, ...words } } : hint
    db.run('UPDATE hints SET data = ? WHERE id = ?', JSON.stringify(data), hint.id)
  }
}

function wordsIn(value: unknown, words = new Set<string>()): Set<string> {
  if (typeof value === 'object') for (const part of Object.values(value ?? {})) wordsIn(part, words)
  else if (typeof value === 'string') for (const word of value.match(WORD) ?? []) words.add(word)
  return words
}
