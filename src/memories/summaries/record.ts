import type { Need } from '../../analysis/command/command.ts'
import type { Purpose } from '../../analysis/command/tools.ts'
import type { Hunk } from '../../sessions/types.ts'

/** What is stored. A change to these shapes is a change of the stored format. */

export type Role = 'read' | 'edit' | 'repair' | 'verify'

export interface KeptStep {
  n: number
  /** The step's place in its task, from 1. */
  position: number
  role: Role
  /** The check, or the failure; empty for a read or an edit, which have files. */
  text: string
  files: string[]
}

export interface ChangedFile {
  path: string
  op: 'create' | 'update' | 'delete'
  symbols: string[]
}

/** A task cut down to what lasted. It never leaves this machine. */
export interface Summary {
  id: string
  sessionId: string
  time: number
  intent: string
  /** The start of the prompt, for search. */
  prompt: string
  stepCount: number
  steps: KeptStep[]
  files: ChangedFile[]
  diff: string
  verified: boolean
}

/** What must still be true of one file. Digests ignore formatting and comments. */
export interface Guard {
  path: string
  /** The digest of the whole file, which spares parsing it while it is unchanged. */
  content?: string | undefined
  symbols: { name: string; signature: string; body: string }[]
  /** Text that the task wrote, where the file no longer had it when the log was read. */
  text?: string | undefined
}

/** One task's evidence for a trace. */
export interface Playbook {
  /** The task's id. */
  id: string
  sessionId: string
  time: number
  intent: string
  steps: { role: Role; text: string }[]
  files: ChangedFile[]
  guards: Guard[]
  /** The messages of the distinctive errors that it mended. */
  errors: string[]
  repairs: { id: string; kind: Fix['kind'] }[]
}

export interface Spelling {
  runner: string
  launcher: string[]
  options: string[]
  folder: string
}

/** What a stand-in takes over from the failed command. `modulesUnder` turns paths in that folder into dotted names. */
export type Carry = 'arguments' | 'targets' | 'nothing' | { modulesUnder: string }

export type Fix =
  | { kind: 'substitute'; from: Spelling; to: Spelling; carries: Carry }
  /** `onFiles` is a fixer that must be told which files to fix. */
  | { kind: 'prerequisite'; command: string; folder: string; onFiles: boolean }
  /** What had to go was a stray folder. The hint names it and offers no command. */
  | { kind: 'prerequisite'; stray: string }
  | { kind: 'edit'; changes: { path: string; hunks: Hunk[] }[] }

/** One proof of a repair. Proofs with the same id are the same repair. */
export interface Repair {
  id: string
  taskId: string
  sessionId: string
  callId: string
  time: number
  /** What a failure must have to call it up. */
  trigger: string
  failed: { command: string; runner: string; purpose: Purpose }
  error: { message: string; files: string[]; symbol?: string | undefined; distinctive: boolean }
  fix: Fix
  needs: Need[]
  provenBy: string
  /** 1, or less for an edit that was merely the only change. */
  weight: number
}

/** One session's word on whether a command works here. */
export interface Fact {
  id: string
  taskId: string
  sessionId: string
  time: number
  purpose: Purpose
  runner: string
  command: string
  folder: string
  works: boolean
  /** Whether it was only ever given targets. */
  targeted: boolean
  needs: Need[]
}

/** All that one task teaches. */
export interface Lesson {
  summary: Summary
  playbook: Playbook | undefined
  repairs: Repair[]
  facts: Fact[]
}
