import { TmemError } from '../base/errors.ts'
import { plural } from '../base/text.ts'
import type { Memory } from '../engine/memory.ts'
import { shareAndWriteViews } from '../engine/save.ts'
import { SUMMARY, type Summary } from '../memories/summaries/record.ts'
import { parentOf, reportsIdOf, subagentsOf } from '../memories/summaries/stored.ts'
import type { Db } from '../store/db.ts'
import { forget } from '../store/forget.ts'
import { addRecord, recordOf } from '../store/records.ts'
import { type Item, resolveIdOrSession } from './find/resolve.ts'

const SHORTEST_ID = 4

/** Forgets the memory or the session whose id starts so. A task that is part of a playbook takes the others with it. */
export async function forgetMemory(
  memory: Memory,
  prefix: string,
): Promise<{ ids: string[]; what: string; withdrawn: number }> {
  if (prefix.replace(/^session-/, '').length < SHORTEST_ID || 'session'.startsWith(prefix))
    throw new TmemError('An id needs at least four characters here', 'Give more of it')
  const { ids: named, what } = targetOf(resolveIdOrSession(memory.db, prefix, '"tmem list" and "tmem lookup" show ids'))
  const ids = withSubagentTasks(memory.db, named)
  const reports = await dropReports(memory.db, ids)
  const withdrawn = await forget(memory.store, memory.repo, [...ids, ...reports])
  await shareAndWriteViews(memory)
  return { ids, what, withdrawn }
}

/** A subagent's prompt and report repeat its parent's words. */
function withSubagentTasks(db: Db, ids: string[]): string[] {
  const all = new Set(ids)
  for (const id of all) {
    const task = recordOf(db, SUMMARY, id)
    for (const part of task ? subagentsOf(db, task) : []) all.add(part.id)
  }
  return [...all]
}

/** A parent that stays has its subagent's closing words as a report. Returns the ids that keep those from coming back. */
function dropReports(db: Db, ids: string[]): Promise<string[]> {
  const parts = ids.flatMap(id => recordOf(db, SUMMARY, id) ?? [])
  const parents = parts.flatMap(part => parentOf(db, part) ?? []).filter(({ id }) => !ids.includes(id))
  return db.write(() => {
    for (const parent of parents) addRecord(db, { type: SUMMARY, record: { ...parent, reports: [] } })
    return parents.map(({ id }) => reportsIdOf(id))
  })
}

function targetOf(item: Item | { session: Summary[] }): { ids: string[]; what: string } {
  if ('session' in item) {
    const ids = item.session.map(({ id }) => id)
    return { ids, what: `the ${plural(ids.length, 'task')} of session ${item.session[0]?.sessionId}` }
  }
  if ('type' in item) {
    const { id } = item.type.identify(item.record)
    return { ids: [id], what: `${item.type.name} ${id}` }
  }
  const { id, task, trace } = item
  return {
    ids: trace?.playbooks.map(playbook => playbook.id) ?? [id],
    what: `${trace ? 'playbook' : 'task'} ${id} (${task.intent})`,
  }
}
