import type { AnalysedStep } from '../analysis/effects.ts'
import type { TaskAnalysis } from '../analysis/task/analyse.ts'
import type { Task } from '../analysis/task/tasks.ts'
import type { PlacedEffect } from '../analysis/task/timeline.ts'
import type { Phrase } from '../base/phrases.ts'
import type { Guard } from '../evidence/playbooks/record.ts'
import type { Repo } from '../git/git.ts'
import type { Compaction, SessionHeader, Step } from '../sessions/types.ts'
import type { Changes } from '../store/changes.ts'
import type { Db } from '../store/db.ts'
import type { Entry, RecordType } from '../store/record-type.ts'
import type { Reviewer } from '../store/shared/reviewer.ts'
import type { HintResult } from '../store/telemetry.ts'
import type { PartnerSource } from './partners/partners.ts'
import type { Tree } from './tree.ts'
import type { Wording } from './wording.ts'

/** One kind of memory: what it stores, how it learns, and when it speaks. `index.ts` lists them all. */
export interface Kind {
  name: string
  records?: RecordType[]
  /** Runs at each turn's end, also while the hint is off. Its records replace those of the last look at the task. */
  learn?(analysis: TaskAnalysis, context: LearnContext): Entry[] | Promise<Entry[]>
  /** For what only a running session shows. It too always runs. */
  watch?(): Watcher
  hint?: HintType
  /** Makes one session's adviser, which only reads. */
  advise?(session: Session): Adviser
  /**
   * Writes its files for people and scripts into `folder`. `changes` tells which are behind.
   * They may hold only what `reviewer` finds shown.
   */
  writeViews?(db: Db, folder: string, changes: Changes, reviewer: Reviewer): Promise<void> | void
  /** Drops what has grown too old. It runs within a transaction. */
  expire?(db: Db): void
}

/** Several kinds may speak under one. */
export interface HintType {
  /** Its setting under `hints`, and its `kind` in `replay` and in telemetry. */
  name: string
  tag: string
  /** By default `hint`. */
  budget?: 'facts' | 'handoff' | 'hint'
  /** Whether the room of one hint is kept back for it. */
  hasReservedRoom?: boolean
  /** What a hint from an earlier process told of, going by its text. */
  topicsOf?(text: string): string[]
}

export interface LearnContext {
  /** For reading. None where nothing is stored, as in `summarize`. */
  db?: Db | undefined
  /** None where a log is read outside a repository. */
  repo?: Repo | undefined
  /** Whether the task has only just ended, so that the repository is as it left it. */
  isLive?: boolean | undefined
  /** The changed files, down to their symbols. None without a working tree. */
  guards: Guard[]
  /** What the kinds before this one learned from the task. */
  learned: Entry[]
}

export interface Watcher {
  /** `repo` is there when the step has only just ended. */
  onStep?(seen: { raw: Step; step: AnalysedStep; task: Task; repo: Repo | undefined }): void | Promise<void>
  /** Returns what to store at once. */
  onCompaction?(compaction: Compaction): Entry[]
}

export interface Session {
  header: SessionHeader
  /** Whether the model has `tmem_search` and `tmem_expand`. */
  hasTools: boolean
}

export interface Adviser {
  /** In a live session, just before each turn's `onPrompt` and while nobody waits: for slow work that needs no prompt. */
  lookAhead?(context: Pick<HintContext, 'memory' | 'isWrong'>): Promise<void>
  onPrompt?(context: HintContext, prompt: string): void | Promise<void>
  /**
   * After `onPrompt`: the files whose first read or edit it waits for, or nothing. The test runs at every read, and so
   * may do no I/O. With `hasTold` in it, it stops waiting once it has spoken, and waits again after a compaction.
   */
  waitsFor?(context: HintContext): PathTest | undefined | Promise<PathTest | undefined>
  /** After a reply of the model whose calls read, changed or named such files or folders. */
  onReach?(context: HintContext, paths: string[]): void | Promise<void>
  /** After each step that did more than read. `timeline` is the task's, and ends with this step's effects. */
  onStep?(context: HintContext, step: AnalysedStep, timeline: PlacedEffect[]): void | Promise<void>
  /** After all the calls of one reply of the model, where one of them did more than read. */
  onReply?(context: HintContext, timeline: PlacedEffect[]): void | Promise<void>
  /** `saved` is what the watchers made of the compaction. */
  afterCompaction?(context: HintContext, saved: Entry[]): void | Promise<void>
}

/** Takes a path from the repository's root. */
export type PathTest = (path: string) => boolean

/** What hints draw on. A replay has a store but no repository, and so no tree to hold a memory against. */
export interface Sources {
  db: Db
  repo?: Repo
  tree(): Tree | undefined
  /** Nothing while the co-change model is still being built. */
  partners(): Promise<PartnerSource | undefined>
}

export interface HintContext {
  memory: Sources
  task: Task
  /** Whether the model can still see a hint on this topic. */
  hasTold(topic: string): boolean
  /** Whether a person marked this memory as wrong. */
  isWrong(memory: string): boolean
  /** Returns false where it does not fit the budget, or tells of a memory that is marked as wrong. */
  say(advice: Advice): boolean
}

export interface Advice {
  wording: Wording
  /** For a person: what called it up, in one sentence. Leave it uncut, as it is redacted later. */
  why: Phrase
  /** The ids of the memories that it tells of. */
  memories: string[]
  /** Nothing is told twice while the model can still see it. */
  topics: string[]
  command?: string
  files?: string[]
  expectations?: Expectation[]
}

/** Tells from all that the task did after a hint whether it was followed. */
export interface Expectation {
  memory: string
  resultOf(later: PlacedEffect[], steps: AnalysedStep[]): HintResult
}

export interface Hint extends Omit<Advice, 'wording'> {
  kind: string
  /** The whole block, with its tags. */
  text: string
}

export function defineKind(kind: Kind): Kind {
  return kind
}
