/** What crosses between DSH's thread and the worker. The worker handles each session's messages in their order. */

export interface HostHeader {
  id: string
  version: number
  cwd?: string
}

/** A session that a request is about. It need not be open in this process. */
export type SessionName = Pick<HostHeader, 'id' | 'cwd'>

/** Nobody waits for these. */
export type SessionNotice =
  /** `earlier` are the events whose tasks are stored already, or their number where only the log has them. */
  | { type: 'open'; session: string; header: HostHeader; earlier: unknown[] | number }
  | { type: 'event'; session: string; event: unknown }
  /** A turn has begun, and its prompt is about to come. */
  | { type: 'turn-nears'; session: string }
  /** The hints that it earns come with the answer to the next `before-model`. */
  | { type: 'tool-ended'; session: string; exec: unknown; result: unknown; mayEarnHint: boolean }
  /** Whether the answer to a question came in time to be used. None is sent for one that came in time and was empty. */
  | { type: 'receipt'; session: string; question: number; isInTime: boolean }
  /** The call began before the worker had looked at the tree. */
  | { type: 'unwatch'; session: string; exec: unknown }
  | { type: 'release'; session: string }

/** A turn waits for these, until its deadline. */
export type TurnQuestion =
  | { type: 'turn-starts'; session: string; messages: unknown[] }
  /** Without news, the steps since the last one only read. `notices` tell of jobs that have ended. */
  | { type: 'before-model'; session: string; hasNews: boolean; notices: unknown[] }
  | { type: 'before-tool'; session: string; exec: unknown }

export interface TurnAnswer {
  hints: string[]
  /** Whether a read can earn a hint. */
  waitsForPaths: boolean
}

export type Question =
  | TurnQuestion
  /** What a person or the model asks for. */
  | { type: 'request'; about: SessionName; name: string; input: unknown }
  /** Answered with whether all was stored within the time. Every Git is stopped either way. */
  | { type: 'close'; withinMs: number }

/** These cross in batches. The first has the settings, and says whether to open the store of DSH's own folder. */
export type ToWorker =
  { type: 'start'; config: unknown; preloads: boolean } | SessionNotice | (Question & { id: number })

export type Answer = { type: 'answer'; value: unknown } | { type: 'refusal'; reason: string }

export type FromWorker =
  | (Answer & { id: number })
  /** The tasks of the session's events up to `seq` are stored, so a new worker need not learn them. */
  | { type: 'stored'; session: string; seq: number }
  | { type: 'log'; cause: string; effect?: string | undefined }

export type Log = (cause: string, effect?: string) => void
