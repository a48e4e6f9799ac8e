/** A session in host-neutral form. Paths are as the session's machine wrote them, absolute or relative to `cwd`. */

export interface SessionHeader {
  id: string
  /** Where the session started. */
  cwd: string
  /** Epoch milliseconds, or 0 where the log has no clock. */
  startedAt: number
  isSubagent: boolean
  /** For a subagent: the session that started it. */
  parentId?: string
}

export type SessionItem = Prompt | Step | AgentMessage | TurnEnd | Compaction | GivenHint | FinalDiff

/** What the user, or a subagent's parent, asked. Injected context is never a prompt. */
export interface Prompt {
  type: 'prompt'
  id: string
  text: string
  time: number
}

/**
 * `closing` is what the model said last as it ended its turn, and a `remark` what it said on the way.
 * `report` is what a background subagent sent back.
 */
export interface AgentMessage {
  type: 'message'
  is: 'closing' | 'remark' | 'report'
  text: string
}

/** `stopped` is by a person, or by the host's exit. `failed` is a provider's error, a limit or a refusal. */
export type Ending = 'completed' | 'stopped' | 'failed'

export interface TurnEnd {
  type: 'turn-end'
  /** None where the host died, and a later one closed the turn. */
  ending: Ending | undefined
}

/** The model lost sight of these steps' results: all of each in a summary, the middle of each in a prune. */
export interface Compaction {
  type: 'compaction'
  how: 'summary' | 'prune'
  callIds: string[]
  /** The message ids of tmem's own hints that were dropped. */
  hintIds: string[]
}

/** A message that tmem itself added. */
export interface GivenHint {
  type: 'hint'
  id: string
  text: string
}

/** A trajectory's submitted patch, which stands in for Git's diff. */
export interface FinalDiff {
  type: 'final-diff'
  patch: string
}

/** One tool call with its result. */
export type Step = ShellStep | ReadStep | EditStep | OtherStep

export interface StepBase {
  type: 'step'
  /** The call's number in its log, from 1. Calls nested in a code-mode program count too. */
  n: number
  callId: string
  time: number
  tool: string
  /** The absolute folder in which the call began. */
  cwd: string
  /** Set in a log where the model asked for it in the same reply as for the step before. */
  joinsReply?: true
  /** What the tool printed, without the host's markers. */
  output: string
}

export type ShellEnd =
  | { status: 'exited'; code: number }
  /** It ended, but the log keeps no exit codes. */
  | { status: 'unrecorded' }
  | { status: 'unfinished'; reason: 'timeout' | 'denied' | 'running' | 'killed' | 'not-run' }

/** A background job gives two: `running` at its start, and its real end at the call that collects it. */
export interface ShellStep extends StepBase {
  kind: 'shell'
  dialect: 'bash' | 'pwsh'
  command: string
  /** In a persistent shell a `cd` outlasts its call, so `cwd` is only where the shell began. */
  persistent: boolean
  end: ShellEnd
  /** On a job's real end: the number of the call that started it. The job may not have seen later edits. */
  startedBy?: number
}

export interface ReadStep extends StepBase {
  kind: 'read'
  path: string
  failed: boolean
}

/** `changes` holds what was really done, so it is empty for an edit that failed. */
export interface EditStep extends StepBase {
  kind: 'edit'
  changes: FileChange[]
}

export interface OtherStep extends StepBase {
  kind: 'search' | 'other'
  /** The pattern of a search, or else the call's arguments as text. */
  input: string
  /** Where a search looked, if it says. */
  path?: string
  failed?: boolean
  /** Where the call set the todo list: the entries that are not done. */
  openTodos?: string[]
  /** Whether the output is a subagent's report. */
  isReport?: boolean
}

export interface Hunk {
  oldText: string
  newText: string
}

export interface FileChange {
  path: string
  /** `create` and `overwrite` set the whole content; `update` changes parts. */
  op: 'create' | 'overwrite' | 'update' | 'delete'
  movedFrom?: string
  /** A whole new content, where the host gives no diff of it, is one hunk with an empty `oldText`. */
  hunks: Hunk[]
}

export interface SessionLog {
  header: SessionHeader
  items: AsyncIterable<SessionItem>
}
