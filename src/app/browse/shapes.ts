import type { Reply } from '../../analysis/corrections.ts'
import type { Sentence } from '../../base/phrases.ts'
import type { Status } from '../../evidence/playbooks/traces.ts'
import type { Summary } from '../../evidence/summaries/record.ts'
import type { Description } from '../../store/record-type.ts'
import type { HintResult } from '../../store/telemetry.ts'
import type { ListedLesson } from '../lessons.ts'

/**
 * The memory as the tab and the report get it. A time is what this machine's clock showed, read as if in UTC, so that
 * any browser gives the days that the hints and the CLI give. It is 0 where a log had no clock.
 */

export interface Link {
  id: string
  /** Empty where the memory is gone. */
  title: string
  /** Two files that change together have none. */
  hasPage: boolean
}

/** A row of the one list. A pair of files, or past work, is there only while it is marked as wrong. */
export interface Lesson extends Omit<ListedLesson, 'kind' | 'text' | 'taskIds'> {
  kind: ListedLesson['kind'] | 'fact' | 'note' | 'pair' | 'work'
  title: string
  /** For a note. */
  paths?: string[]
  fact?: { purpose: string; insteadOf: string[]; isPinned: boolean }
}

/** A task of this clone's or a teammate's, a step that a compaction dropped, or any other record that is in no list. */
export interface Work {
  kind: 'task' | 'subagent' | 'shared' | 'step' | 'record'
  id: string
  title: string
  time: number
  state: 'active' | 'wrong'
  branch: string
  /** The start of its conclusion. */
  gist: string
  fileCount: number
  steps: number
  checks: 'green' | 'red' | undefined
}

export type Row = Lesson | Work

/** All that a memory's page shows. */
export interface Item {
  row: Row
  summary?: Summary
  /** What its session said later, in place of its conclusion. */
  correction?: Reply | undefined
  /** Whether a large report left some of the summary out. */
  isCut?: boolean
  /** For work that has no summary. */
  description?: Description
  playbook?: { status: Status; reasons: Sentence[] }
  /** The newest of each sort, and how many there are. */
  related: Partial<Record<'continues' | 'sameWork' | 'learnedIn' | 'taught', { links: Link[]; total: number }>>
  /** Of the hints that told of it, where what followed can be seen. */
  results: Partial<Record<HintResult, number>>
}

export interface HintView {
  id: string
  time: number
  kind: string
  /** Without its tags. It and `why` are gone once its task is forgotten. */
  text?: string
  why?: Sentence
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
  root: string
  isOff: boolean
  now: number
  timeZone: string
  counts: Record<'lessons' | 'tasks' | 'hints', number>
}

/** Only a failure that went away shows that a hint `worked`. Of any other, the log shows at most that it was `followed`. */
export type Verdict = 'worked' | 'followed' | 'in-vain' | 'ignored' | 'unknown'

/** For a chart: how much of one series fell on one day. */
export interface Point<Series = string> {
  time: number
  series: Series
  amount: number
}

export interface OpenWork extends Pick<Work, 'id' | 'title' | 'time' | 'branch'> {
  uncommitted: string[]
  red: { command: string; error: string }[]
  todos: string[]
  isCutShort: boolean
}

/** The answers to the overview's questions. */
export interface Front {
  costliest: Lesson[]
  costs: Point<Lesson['kind']>[]
  /** For AGENTS.md. */
  lines: string[]
  open: OpenWork[]
  told: string[]
  hints: (Point<Verdict> & { kind: string })[]
}

export interface Page<One> {
  rows: One[]
  /** From 1. The last one stands in for any beyond it. */
  page: number
  total: number
}

export interface Hits {
  /** A passage says where the row matches, if not in its title alone. */
  hits: { row: Row; passage: string }[]
  isCut: boolean
}

export interface Results {
  byId: Row[]
  /** Where the text is a path: the tasks that changed it, and its partners. */
  path?: { tasks: Page<Work>; partners: PartnerGroup[] }
  lessons: Hits
  work: Hits
}

type Sooner<Value> = Value | Promise<Value>

/** What the questions are answered from: the store in the tab, and the page's own data in the report. */
export interface Shelf {
  overview(): Sooner<Overview>
  front(): Sooner<Front>
  lessons(): Sooner<Lesson[]>
  /** Newest first. */
  tasks(): Sooner<{ id: string; time: number; hasChanges: boolean }[]>
  /** Each path, also under a later name, with the tasks that changed it. */
  changes(): Sooner<[path: string, tasks: string[]][]>
  partners(): Sooner<PartnerGroup[]>
  hints(start: number, most: number): Sooner<HintView[]>
  work(id: string): Sooner<Work | undefined>
  item(id: string): Sooner<Item | undefined>
  findWork(text: string, most: number): Sooner<{ id: string; passage: string }[]>
}

type Optional<Name extends string> = { [Key in Name]?: string | undefined }

/** What both the tab and the report can be asked. Days are written as 2026-09-21. */
export interface Questions {
  overview(): Overview
  front(): Front
  lessons(ask: Optional<'kind' | 'state'> & { page: number }): Page<Lesson> & {
    /** How many rows each choice of a filter would give. */
    counts: Partial<Record<Lesson['kind'] | Lesson['state'], number>>
  }
  tasks(ask: Optional<'since' | 'until' | 'only'> & { page: number }): Page<Work>
  item(ask: { id: string }): Item | null
  search(ask: { text: string; page: number }): Results
  partners(ask: { text: string; page: number }): Page<PartnerGroup>
  hints(ask: { page: number }): Page<HintView>
}

/** What only the tab can ask, as it has a session and can write. `withdrawn` counts shared records. */
export interface LiveQuestions {
  sessionHints(): { hints: HintView[]; isOff: boolean }
  forget(ask: { ids: string[] }): { withdrawn: number }
  mark(ask: { ids: string[]; isWrong: boolean }): null
  pin(ask: { ids: string[]; isPinned: boolean }): { withdrawn: number }
  addPin(ask: { command: string; folder: string }): null
  /** With an id, it replaces that note. `unmatched` are the paths that match no file. */
  note(ask: Optional<'id'> & { text: string; paths: string[] }): { unmatched: string[] }
  switch(ask: { isOff: boolean }): null
}

export type Answers<Asked> = {
  [Name in keyof Asked]: Asked[Name] extends (...ask: infer Ask) => infer Answer
    ? (...ask: Ask) => Sooner<Answer>
    : never
}
