import { existsSync } from 'node:fs'
import * as v from 'valibot'
import { TmemError } from '../../base/errors.ts'
import type { Memory } from '../../engine/memory.ts'
import type { RequestContext } from '../../engine/worker/serve.ts'
import { fields } from '../../sessions/json.ts'
import { stampOf } from '../../store/browsing.ts'
import { isOff, privateFolder } from '../../store/off.ts'
import { databasePath } from '../../store/open.ts'
import { liveAnswers } from './live-answers.ts'
import { answersFrom } from './questions.ts'
import type { Answers, LiveQuestions, Questions } from './shapes.ts'
import { shelfOf } from './shelf.ts'
import { printableJson } from './snapshot.ts'

type Name = keyof (Questions & LiveQuestions)

const text = v.pipe(v.string(), v.maxLength(100_000))
const choice = v.optional(text)
const texts = v.pipe(v.array(text), v.maxLength(10_000))
const id = v.pipe(v.string(), v.regex(/^[0-9a-f]{16}$/))
const ids = v.pipe(v.array(id), v.maxLength(10_000))
const page = v.pipe(v.number(), v.safeInteger(), v.minValue(1))

/** None of these names a repository: that follows from the session. */
const FIELDS: Record<Name, v.ObjectEntries> = {
  overview: {},
  front: {},
  lessons: { kind: choice, state: choice, page },
  tasks: { since: choice, until: choice, only: choice, page },
  item: { id: text },
  search: { text, page },
  partners: { text, page },
  hints: { page },
  sessionHints: {},
  forget: { ids },
  mark: { ids: texts, isWrong: v.boolean() },
  pin: { ids, isPinned: v.boolean() },
  addPin: { command: text, folder: text },
  note: { id: v.optional(id), text, paths: texts },
  switch: { isOff: v.boolean() },
}

/** Returns what answers the Memory tab's requests, each of which is `{ name, look, ...fields }`. */
export function tabServer(): (context: RequestContext, request: unknown) => Promise<unknown> {
  const kept = new WeakMap<Memory, { stamp: string; answers: Answers<Questions> }>()
  return async (context, request) => {
    const repo = await context.repo()
    // The line under the composer asks in every session that is looked at, which must leave no store behind.
    if (fields(request).name === 'sessionHints' && !existsSync(databasePath(privateFolder(repo))))
      return { hints: [], isOff: isOff(repo) }
    const names = v.picklist(Object.keys(FIELDS) as Name[])
    const { name, look, ...given } = checked(v.looseObject({ name: names, look: v.optional(v.number()) }), request)
    const asked = checked(v.strictObject(FIELDS[name]), given) as never
    async function answerFrom(memory: Memory): Promise<unknown> {
      const live = liveAnswers(memory, context)
      if (name in live) return live[name as keyof LiveQuestions](asked)
      const stamp = (): string => `${look} ${stampOf(memory.db)}`
      let own = kept.get(memory)
      if (own?.stamp !== stamp()) {
        await memory.refresh()
        own = { stamp: stamp(), answers: answersFrom(shelfOf(memory, context.config)) }
        kept.set(memory, own)
      }
      return own.answers[name as keyof Questions](asked)
    }
    return JSON.parse(printableJson(await context.withMemory(answerFrom)))
  }
}

function checked<Value>(schema: v.GenericSchema<unknown, Value>, input: unknown): Value {
  const result = v.safeParse(schema, input)
  if (result.success) return result.output
  throw new TmemError(`The request has a wrong or missing "${v.getDotPath(result.issues[0]) ?? 'name'}"`)
}
