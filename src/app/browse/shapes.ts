import type { Status } from '../../memories/playbooks/traces.ts'
import type { Summary } from '../../memories/summaries/record.ts'
import type { Description } from '../../store/record-type.ts'
import type { HintResult } from '../../store/telemetry.ts'
import type { Text } from './search.ts'

/** The memory as the tab and the report get it. Times are epoch milliseconds, or 0 where a log had no clock. */

export interface Link {
  id: string
  title: string
  /** None where it has no page, as for two files that change together. */
  section?: string
}

/** A memory of any kind. */
export interface Item extends Description, Link {
  section: string
  time: number
  isWrong: boolean
  /** The ids to mark as wrong, or where it is so marked, to take back. */
  toMark: string[]
  /** What it names is gone from the working tree, so it is not told. */
  isStale?: boolean
  /** The newest of the tasks that taught it, and how many did. */
  taughtBy: Link[]
  taskCount: number
  /** Of the hints that told of it, where what followed can be seen. */
  results: Partial<Record<HintResult, number>>
  task?: TaskView
  playbook?: { id: string; status: Status; reasons: string[]; tasks: Link[]; taskCount: number }
  fact?: { command: string; purpose: string; folder: string; insteadOf: string[]; sessions: number; pinned: boolean }
}

export interface TaskView
  extends Pick<
    Summary,
    | 'prompt'
    | 'followUps'
    | 'conclusion'
    | 'branch'
    | 'commits'
    | 'openTodos'
    | 'checks'
    | 'stepCount'
    | 'steps'
    | 'diff'
    | 'verified'
  > {
  changed: Summary['files']
  taught: Link[]
}

export interface HintView {
  id: string
  time: number
  kind: string
  sessionId: string
  /** Without its tags. It and `why` are gone once a memory in it is forgotten. */
  text?: string
  why?: string
  memories: (Link & { isWrong: boolean; result?: HintResult })[]
}

/** The files that usually change with `file`: each in `shared` of its last `commits` commits. */
export interface PartnerGroup {
  file: string
  commits: number
  partners: { path: string; shared: number }[]
}

export interface Overview {
  repository: string
  isOff: boolean
  sections: { name: string; label: string; count: number }[]
  hintCount: number
  wrongCount: number
}

/** Only a failure that went away shows that a hint `worked`. Of any other, the log shows at most that it was `followed`. */
export type Verdict = 'worked' | 'followed' | 'in-vain' | 'ignored' | 'unknown'

export interface HintTally {
  /** The hints of one kind and verdict in one quarter of an hour, so that any time zone can add up its own days. */
  counts: { time: number; kind: string; verdict: Verdict; hints: number }[]
}

export interface Page<Row> {
  rows: Row[]
  /** From 1. The last one stands in for any beyond it. */
  page: number
  total: number
}

export interface Hit {
  item: Item
  /** Where it matches, if not in its title alone. */
  passage: string
}

export type Results = Record<'lessons' | 'tasks', { hits: Hit[]; isCut: boolean }>

/** What both the tab and the report can be asked. */
export interface Questions {
  overview(): Overview
  highlights(): { section: string; items: Item[] }[]
  list(ask: { section: string; page: number }): Page<Item>
  item(ask: { id: string }): Item | null
  search(ask: { text: string }): Results
  partners(ask: { text: string; page: number }): Page<PartnerGroup>
  hints(ask: { page: number }): Page<HintView>
  hintTally(): HintTally
  wrong(): Link[]
}

/** What only the tab can ask, as it has a session and can write. */
export interface LiveQuestions {
  sessionHints(): { hints: HintView[]; isOff: boolean }
  forget(ask: { id: string }): { withdrawn: number }
  markWrong(ask: { ids: string[]; isWrong: boolean }): null
  pin(ask: { command: string; folder?: string | undefined }): Link
  pinKnown(ask: { id: string }): Link
  unpin(ask: { id: string }): { withdrawn: number }
  note(ask: { text: string; path?: string | undefined }): Link
  switch(ask: { isOff: boolean }): null
}

/** All that a report holds. */
export interface Snapshot {
  writtenAt: number
  overview: Overview
  items: Item[]
  /** The ids in each section. */
  lists: Record<string, string[]>
  highlights: ReturnType<Questions['highlights']>
  texts: Record<keyof Results, Text[]>
  partners: PartnerGroup[]
  hints: HintView[]
  hintTally: HintTally
  wrong: Link[]
}
