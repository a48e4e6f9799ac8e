import * as v from 'valibot'
import { CHECK_PURPOSES } from '../../analysis/command/tools.ts'
import { nameOf, SHARED_FORMAT, type SharedRecord } from './format.ts'

/** A shared record is untrusted input: everything in it is bounded, and no path leads out of the repository. */

const text = (longest: number) => v.pipe(v.string(), v.maxLength(longest))
const list = <Item extends v.GenericSchema>(item: Item, most: number) => v.pipe(v.array(item), v.maxLength(most))
const line = v.pipe(text(1000), v.regex(/^[^\n\r]*$/))
const id = v.pipe(v.string(), v.regex(/^[0-9a-f]{16}$/))
const time = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 ** 43))
const path = v.pipe(
  line,
  v.check(
    path => !/^[/\\]|^[a-z]:|(?:^|[/\\])(?:\.\.|\.git)(?:[/\\]|$)|\0/i.test(path),
    'a path leads out of the repository',
  ),
)
const purpose = v.picklist([...CHECK_PURPOSES, 'commit', 'fix', 'setup', 'script', 'other'])
const needs = list(v.object({ path, entry: v.optional(line) }), 10)
const spelling = v.object({ runner: line, launcher: list(line, 50), options: list(line, 50), folder: path })
const evidence = { id, taskId: id, sessionId: line, time }

const playbook = v.object({
  id,
  sessionId: line,
  time,
  intent: line,
  steps: list(v.object({ role: v.picklist(['read', 'edit', 'repair', 'verify']), text: line }), 200),
  files: list(v.object({ path, op: v.picklist(['create', 'update', 'delete']), symbols: list(line, 50) }), 100),
  guards: list(
    v.object({
      path,
      content: v.optional(id),
      symbols: list(v.object({ name: line, signature: id, body: id }), 50),
      text: v.optional(line),
    }),
    100,
  ),
  errors: list(line, 100),
  repairs: list(v.object({ id, kind: v.picklist(['substitute', 'prerequisite', 'edit']) }), 100),
})

const repair = v.object({
  ...evidence,
  callId: line,
  trigger: id,
  failed: v.object({ command: line, runner: line, purpose }),
  error: v.object({ message: line, files: list(path, 10), symbol: v.optional(line), distinctive: v.boolean() }),
  fix: v.union([
    v.object({
      kind: v.literal('substitute'),
      from: spelling,
      to: spelling,
      carries: v.union([v.picklist(['arguments', 'targets', 'nothing']), v.object({ modulesUnder: path })]),
    }),
    v.object({ kind: v.literal('prerequisite'), command: line, folder: path, onFiles: v.boolean() }),
    v.object({ kind: v.literal('prerequisite'), stray: path }),
    v.object({
      kind: v.literal('edit'),
      changes: list(v.object({ path, hunks: list(v.object({ oldText: text(8000), newText: text(8000) }), 20) }), 10),
    }),
  ]),
  needs,
  provenBy: line,
  weight: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
})

const fact = v.object({
  ...evidence,
  purpose,
  runner: line,
  command: line,
  folder: path,
  works: v.boolean(),
  targeted: v.boolean(),
  needs,
})
const pin = v.object({ id, purpose: text(40), command: line, folder: path, insteadOf: list(line, 20) })

const head = { format: v.literal(SHARED_FORMAT), clone: id }
const record = v.variant('kind', [
  v.object({ ...head, kind: v.literal('playbook'), data: playbook }),
  v.object({ ...head, kind: v.literal('repair'), data: repair }),
  v.object({ ...head, kind: v.literal('fact'), data: fact }),
  v.object({ ...head, kind: v.literal('pin'), data: pin }),
])

/** The record, or what is wrong with it. */
export function validated(value: unknown, name: string): SharedRecord | string {
  const result = v.safeParse(record, value, { abortEarly: true })
  if (!result.success) return `${v.getDotPath(result.issues[0]) ?? 'its top level'} is not valid`
  return nameOf(value) === name ? result.output : 'its content does not match its name'
}
