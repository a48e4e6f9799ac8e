import { fields, list, string } from '../json.ts'
import type { FileChange, Step } from '../types.ts'
import { type Call, type Result, stepBase } from './call.ts'
import { parsePatch } from './patch.ts'
import { wordsOfCall } from './words.ts'

/** The step of any call but a shell command. */
export function toolStep(call: Call, result: Result): Step {
  const { tool, args } = call
  const base = stepBase(call, result.text)
  const path = string(args.file_path ?? args.path)
  if (path && (tool === 'read' || (tool === 'str_replace_editor' && args.command === 'view'))) {
    return { ...base, kind: 'read', path, failed: result.isError }
  }
  if (tool === 'grep' || tool === 'glob')
    return { ...base, kind: 'search', input: string(args.pattern), path, failed: result.isError }
  const asked = askedChanges(call)
  if (!asked)
    return { ...base, kind: 'other', input: call.rawArgs || JSON.stringify(args), ...wordsOfCall(call, result) }
  return { ...base, kind: 'edit', changes: result.isError ? [] : madeChanges(call, asked, result) }
}

/** What an editing tool is asked to do; nothing for any other tool. */
export function askedChanges({ tool, args }: Pick<Call, 'tool' | 'args'>): FileChange[] | undefined {
  const path = string(args.file_path ?? args.path)
  const change = (op: FileChange['op'], oldText: unknown, newText: unknown): FileChange[] =>
    path ? [{ path, op, hunks: [{ oldText: string(oldText), newText: string(newText) }] }] : []
  if (tool === 'apply_patch') return parsePatch(string(args.input))
  if (tool === 'edit') return change('update', args.old_string, args.new_string)
  if (tool === 'write') return change('overwrite', '', args.content)
  if (tool !== 'str_replace_editor') return undefined
  if (args.command === 'create') return change('create', '', args.file_text)
  if (args.command === 'str_replace') return change('update', args.old_str, args.new_str)
  return args.command === 'insert' ? change('update', '', args.new_str) : undefined
}

function madeChanges({ tool }: Call, asked: FileChange[], result: Result): FileChange[] {
  // Operations run in order, and a patch that stops half way is no error: its text says how far it got.
  if (tool === 'apply_patch')
    return asked.slice(0, Number(/^Patch stopped after (\d+)/.exec(result.text)?.[1] ?? asked.length))
  if (tool === 'write' && madeNewFile(result)) return asked.map(change => ({ ...change, op: 'create' }))
  // A file written anew mostly keeps its text, and an edit may name half a line. The host's diff shows whole lines.
  const hunks = list(result.meta.diffs).map(diff => ({
    oldText: string(fields(diff).oldText),
    newText: string(fields(diff).newText),
  }))
  return hunks.length > 0 ? asked.map(change => ({ ...change, op: 'update', hunks })) : asked
}

/** A new file has no diffs, but neither has a nested call on an older host; then only the wording tells. */
function madeNewFile({ value, meta, text }: Result): boolean {
  const { operation } = fields(value)
  if (operation) return operation === 'create'
  return list(meta.diffs).length === 0 && /^(?:file )?created\b/im.test(text)
}
