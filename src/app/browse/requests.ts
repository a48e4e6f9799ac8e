import { existsSync } from 'node:fs'
import * as v from 'valibot'
import { TmemError } from '../../base/errors.ts'
import type { Memory } from '../../engine/memory.ts'
import type { RequestContext } from '../../engine/worker/serve.ts'
import { fields } from '../../sessions/json.ts'
import { countHints, hintsFrom, hintsOfSession, markedWrong } from '../../store/browsing.ts'
import { isOff, privateFolder, setOff } from '../../store/off.ts'
import { databasePath } from '../../store/open.ts'
import type { HintRecord } from '../../store/telemetry.ts'
import { pinFact, pinKnownFact, unpinFact } from '../facts.ts'
import { forgetMemory } from '../forget.ts'
import { addNote } from '../notes.ts'
import { markWrong } from '../wrong.ts'
import { searchMemory } from './found.ts'
import { highlightsOf } from './highlights.ts'
import { hintTallyOf, hintView } from './hints.ts'
import { Items } from './items.ts'
import { groupsNaming, PAGE_SIZE, pageAmong, pageOf } from './paging.ts'
import { overviewOf, partnerGroupsOf, sectionsOf } from './sections.ts'
import type { LiveQuestions, Questions } from './shapes.ts'
import { printableJson } from './snapshot.ts'

type All = Questions & LiveQuestions
type Answers = {
  [Name in keyof All]: (...ask: Parameters<All[Name]>) => ReturnType<All[Name]> | Promise<ReturnType<All[Name]>>
}

export interface AskingSession {
  id: string
  /** The hints of its running turn, whose results are stored only as that ends. */
  openHints: HintRecord[]
}

const text = v.pipe(v.string(), v.maxLength(100_000))
const id = v.pipe(v.string(), v.regex(/^[0-9a-f]{16}$/))
const page = v.pipe(v.number(), v.safeInteger(), v.minValue(1))

/** None of these names a repository: that follows from the session. */
const FIELDS: Record<keyof All, v.ObjectEntries> = {
  overview: {},
  highlights: {},
  list: { section: text, page },
  item: { id: text },
  search: { text },
  partners: { text, page },
  hints: { page },
  hintTally: {},
  wrong: {},
  sessionHints: {},
  forget: { id },
  markWrong: { ids: v.pipe(v.array(text), v.maxLength(100)), isWrong: v.boolean() },
  pin: { command: text, folder: v.optional(text) },
  pinKnown: { id },
  unpin: { id },
  note: { text, path: v.optional(text) },
  switch: { isOff: v.boolean() },
}

/** Answers one request of the Memory tab, which is `{ name, ...fields }`. */
export async function answerTab(context: RequestContext, request: unknown): Promise<unknown> {
  const repo = await context.repo()
  // The line under the composer asks in every session that is looked at, which must leave no store behind.
  if (fields(request).name === 'sessionHints' && !existsSync(databasePath(privateFolder(repo))))
    return { hints: [], isOff: isOff(repo) }
  return context.withMemory(memory =>
    answer(memory, { id: context.sessionId, openHints: context.openHints() }, request),
  )
}

export async function answer(memory: Memory, session: AskingSession, request: unknown): Promise<unknown> {
  const names = Object.keys(FIELDS) as (keyof All)[]
  const { name, ...given } = checked(v.looseObject({ name: v.picklist(names) }), request)
  const asked = checked(v.strictObject(FIELDS[name]), given)
  if (name === 'overview') await memory.refresh()
  return JSON.parse(printableJson(await answersFor(memory, session)[name](asked as never)))
}

function checked<Value>(schema: v.GenericSchema<unknown, Value>, input: unknown): Value {
  const result = v.safeParse(schema, input)
  if (result.success) return result.output
  throw new TmemError(`The request has a wrong or missing "${v.getDotPath(result.issues[0]) ?? 'name'}"`)
}

function answersFor(memory: Memory, session: AskingSession): Answers {
  const { db, repo } = memory
  const items = new Items(memory)
  return {
    overview: () => overviewOf(memory),
    highlights: () => highlightsOf(db, items),
    async list({ section, page }) {
      const ids = pageOf(
        sectionsOf(db)
          .find(({ name }) => name === section)
          ?.ids() ?? [],
        page,
      )
      return { ...ids, rows: await items.all(ids.rows) }
    },
    item: async ({ id }) => (await items.one(id)) ?? null,
    search: ({ text }) => searchMemory(memory, text),
    partners: async ({ text, page }) => pageOf(groupsNaming(await partnerGroupsOf(memory), text), page),
    hints(ask) {
      const total = countHints(db)
      const { page, start } = pageAmong(total, ask.page)
      return { rows: hintsFrom(db, start, PAGE_SIZE).map(hint => hintView(db, items, hint)), page, total }
    },
    hintTally: () => hintTallyOf(db),
    wrong: () => markedWrong(db).map(id => items.link(id)),
    sessionHints() {
      const outcomes = new Map(session.openHints.map(hint => [hint.id, hint.outcomes]))
      const hints = hintsOfSession(db, session.id).map(hint => ({
        ...hint,
        outcomes: outcomes.get(hint.id) ?? hint.outcomes,
      }))
      return { hints: hints.map(hint => hintView(db, items, hint)), isOff: isOff(repo) }
    },
    forget: async ({ id }) => ({ withdrawn: (await forgetMemory(memory, id)).withdrawn }),
    async markWrong({ ids, isWrong }) {
      await markWrong(memory, ids, isWrong)
      return null
    },
    pin: async ({ command, ...options }) => items.link((await pinFact(memory, command, options)).id),
    pinKnown: async ({ id }) => items.link((await pinKnownFact(memory, id)).id),
    unpin: async ({ id }) => ({ withdrawn: await unpinFact(memory, id) }),
    note: async ({ text, path }) => items.link((await addNote(memory, text, path)).id),
    switch({ isOff }) {
      setOff(repo, isOff)
      return null
    },
  }
}
