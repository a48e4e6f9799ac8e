import { TmemError } from '../base/errors.ts'
import { plural } from '../base/text.ts'
import type { Memory } from '../engine/memory.ts'
import { shareAndWriteViews } from '../engine/save.ts'
import { SUMMARY } from '../evidence/summaries/record.ts'
import { parentOf, reportsIdOf, subagentsOf } from '../evidence/summaries/stored.ts'
import { allChosen } from '../store/choices.ts'
import type { Db } from '../store/db.ts'
import { forget } from '../store/forget.ts'
import { addRecord, idsStarting, recordOf } from '../store/records.ts'
import { resolveIdOrSession } from './find/resolve.ts'
import { partsOf } from './lessons.ts'

const SHORTEST_ID = 4

interface Target {
  ids: string[]
  what: string
  /** The other tasks of its playbook, which stay. */
  alike?: { id: string; intent: string }[] | undefined
}

/** Forgets the memory, the task or the session whose id starts so. */
export async function forgetMemory(memory: Memory, prefix: string): Promise<Target & { withdrawn: number }> {
  if (prefix.replace(/^session-/, '').length < SHORTEST_ID || 'session'.startsWith(prefix))
    throw new TmemError('An id needs at least four characters here', 'Give more of it')
  const target = await targetOf(memory, prefix)
  const { ids, withdrawn } = await forgetIds(memory, target.ids)
  return { ...target, ids, alike: target.alike?.filter(({ id }) => !ids.includes(id)), withdrawn }
}

/** By whole ids. Returns those with their subagents' tasks, and how many shared records were withdrawn. */
export async function forgetIds(memory: Memory, named: string[]): Promise<{ ids: string[]; withdrawn: number }> {
  const { db, store, repo } = memory
  const ids = withSubagentTasks(db, named)
  // A parent that stays has its subagent's closing words as a report.
  const parts = ids.flatMap(id => recordOf(db, SUMMARY, id) ?? [])
  const parents = parts.flatMap(part => parentOf(db, part) ?? []).filter(({ id }) => !ids.includes(id))
  const withdrawn = await forget(store, repo, [...ids, ...parents.map(({ id }) => reportsIdOf(id))], () => {
    for (const parent of parents) addRecord(db, { type: SUMMARY, record: { ...parent, reports: [] } })
  })
  await shareAndWriteViews(memory)
  return { ids, withdrawn }
}

/** A subagent's prompt and report repeat its parent's words. */
function withSubagentTasks(db: Db, ids: string[]): string[] {
  const all = new Set(ids)
  for (const id of all) {
    const task = recordOf(db, SUMMARY, id)
    for (const part of task ? subagentsOf(db, task) : []) if (parentOf(db, part)?.id === id) all.add(part.id)
  }
  return [...all]
}

async function targetOf(memory: Memory, prefix: string): Promise<Target> {
  const { db } = memory
  // Asking again finishes what a full disk or a reader held up.
  const earlier = allChosen(db, 'forgotten').find(id => id.startsWith(prefix))
  if (earlier && db.types.every(type => idsStarting(db, type, prefix, 1).length === 0))
    return { ids: [earlier], what: earlier }
  const item = resolveIdOrSession(db, prefix, '"tmem list" and "tmem lookup" show ids')
  if ('session' in item) {
    const ids = item.session.map(({ id }) => id)
    return { ids, what: `the ${plural(ids.length, 'task')} of session ${item.session[0]?.sessionId}` }
  }
  if ('type' in item) {
    const { id } = item.type.identify(item.record)
    const ids = await partsOf(memory, id)
    const others = ids[1] ? `, with ${plural(ids.length - 1, 'other record')} of that lesson` : ''
    return { ids, what: `${item.type.name} ${id}${others}` }
  }
  const { task, trace } = item
  return { ids: [task.id], what: `task ${task.id} (${task.intent})`, alike: trace?.playbooks }
}
