import type { FileChange, Hunk } from '../types.ts'

const OPS = { Add: 'create', Update: 'update', Delete: 'delete' } as const

/** The changes that an `apply_patch` input asks for, in its order. */
export function parsePatch(input: string): FileChange[] {
  const changes: FileChange[] = []
  let hunk: Hunk | undefined
  for (const line of input.split(/\r?\n/)) {
    const change = changes.at(-1)
    const file = /^\*\*\* (Add|Update|Delete) File: (.+)/.exec(line)
    if (file) changes.push({ path: (file[2] ?? '').trim(), op: OPS[file[1] as keyof typeof OPS], hunks: [] })
    else if (change && line.startsWith('*** Move to: ')) {
      change.movedFrom = change.path
      change.path = line.slice('*** Move to: '.length).trim()
    }
    if (line.startsWith('***') || line.startsWith('@@')) hunk = undefined
    else if (change && (hunk || line)) {
      if (!hunk) {
        hunk = { oldText: '', newText: '' }
        change.hunks.push(hunk)
      }
      if (line[0] !== '+') hunk.oldText += `${line.slice(1)}\n`
      if (line[0] !== '-') hunk.newText += `${line.slice(1)}\n`
    }
  }
  return changes
}
