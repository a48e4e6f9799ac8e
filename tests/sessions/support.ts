import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Normaliser } from '../../src/sessions/normaliser.ts'
import { openLog } from '../../src/sessions/open.ts'
import { eventsOf } from '../support/logs.ts'
import { scratchDir } from '../support/repo.ts'

export function normalise({ header, events }) {
  const normaliser = new Normaliser(header)
  return [...events.flatMap(event => normaliser.push(event)), ...normaliser.finish()]
}

/** As the plugin sees a session: each result reaches the hook before it is logged. */
export function normaliseLive({ header, events, hooks }) {
  const normaliser = new Normaliser(header)
  const items = events.flatMap(event => {
    const hook = hooks.get(event.seq)
    return [...(hook ? normaliser.fromHook(hook.exec, hook.result) : []), ...normaliser.push(event)]
  })
  return [...items, ...normaliser.finish()]
}

export const itemsOf = (script, options = {}) => normalise(eventsOf(options, script))
export const stepsOf = (script, options = {}) => itemsOf(script, options).filter(item => item.type === 'step')
export const linesOf = ({ header, events }) => [header, ...events].map(row => `${JSON.stringify(row)}\n`)
export const readItems = async path => Array.fromAsync((await openLog(path)).items)

export function fileWith(content, name = 'session.jsonl') {
  const path = join(scratchDir('log'), name)
  writeFileSync(path, content)
  return path
}

/** The bytes, cut at the given places. */
export function cut(bytes, places) {
  const ends = [...places.map(place => place % (bytes.length + 1)).sort((a, b) => a - b), bytes.length]
  return ends.map((end, i) => bytes.subarray(ends[i - 1] ?? 0, end))
}
