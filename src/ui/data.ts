/** Everything that the report shows. Times are epoch milliseconds, or 0 where a log had no clock. */
export interface ReportData {
  repository: string
  generatedAt: number
  facts: ReportFact[]
  repairs: ReportRepair[]
  playbooks: ReportPlaybook[]
  /** Newest first. */
  tasks: ReportTask[]
  cochange: ReportPair[]
  hints: ReportHint[]
}

export type ReportRole = 'read' | 'edit' | 'repair' | 'verify'

export interface ReportFact {
  purpose: string
  command: string
  /** Relative to the root; empty for the root. */
  folder: string
  /** Commands known not to work for this purpose. */
  insteadOf: string[]
  sessions: number
  pinned: boolean
}

export interface ReportRepair {
  id: string
  kind: 'substitute' | 'prerequisite' | 'edit'
  failedCommand: string
  error: string
  /** The command to run, a unified diff, or a cause in words. */
  fix: { command: string } | { diff: string } | { cause: string }
  /** The check that then passed. */
  provenBy: string
  proofs: number
  sessionId: string
  confidence: number
  given: number
  followed: number
  turnedGreen: number
}

export interface ReportPlaybook {
  id: string
  intent: string
  /** L0: its steps hold. L1: only its files and symbols do. L2: only its repairs. */
  status: 'L0' | 'L1' | 'L2' | 'dead'
  /** Why it stepped down. */
  reasons: string[]
  mergeCount: number
  confidence: number
  sessionIds: string[]
  time: number
  files: { path: string; symbols: string[] }[]
  steps: { role: ReportRole; text: string }[]
}

export interface ReportTask {
  id: string
  intent: string
  sessionId: string
  time: number
  verified: boolean
  files: string[]
  stepCount: number
  /** The kept steps; `position` runs from 1 to `stepCount`. */
  steps: { position: number; role: ReportRole; text: string }[]
}

/** An edit of `from` is told of `to`. */
export interface ReportPair {
  from: string
  to: string
  confidence: number
  support: number
}

export interface ReportHint {
  time: number
  kind: string
  chars: number
  /** Only repair and co-change hints have an outcome other than `unknown`. */
  outcome: 'helped' | 'did-not-help' | 'ignored' | 'unknown'
}
