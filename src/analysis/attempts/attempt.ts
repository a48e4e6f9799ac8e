import type { Hunk } from '../../sessions/types.ts'
import type { Purpose } from '../command/tools.ts'
import type { Difference } from './difference.ts'
import type { Line } from './line.ts'
import type { Symptom } from './symptoms.ts'

/** One failure in one task, and what came of it. It is what happened; `remedyOf` says what that proves. */
export interface Attempt {
  symptom: Symptom
  failed: FailedLine
  /** The commands that ran since it last showed, and that may have changed something. */
  between: Between[]
  /** The edits since it first showed that lasted. One that is too large, or that no log shows, has no hunks. */
  edits: { path: string; hunks: Hunk[] }[]
  /** An untracked folder that was removed meanwhile. */
  removed?: string | undefined
  /** Whether something else may explain its end: Git, another person, an edit that was undone, a weaker test. */
  isClouded: boolean
  end: Gone | Left
  /** What it cost. */
  steps: number
  /** The passes after which it no longer holds. */
  endedBy: number[]
}

export interface FailedLine extends Line {
  /** The program's name and its subcommand. */
  program: string
  subcommand: string
  /** The folder or the package that it worked on. */
  part: string
  place: string
  isCheck: boolean
}

export interface Between extends Line {
  purpose: Purpose
  /** Whether it is a script or a task of the repository. */
  isOwn: boolean
  /** The files that it was seen to write. */
  wrote?: string[] | undefined
}

export interface Gone {
  is: 'gone'
  rerun: Line
  difference: Difference
  /** Whether the rerun passed, and did not just get to another error. */
  passed: boolean
  /** Whether it was the very same line, in the same turn, with nothing between that could change anything. */
  isRepeat: boolean
}

export interface Left {
  is: 'left'
  /** The files with uncommitted changes when it first showed. Any of them may be its cause. */
  under: string[]
  /** Those that were changed only afterwards. */
  later: string[]
  /** Whether the task went on to a like check, and so may have got round this error. */
  wasBypassed?: boolean | undefined
  /** Unknown where only a log was read. */
  commit?: string | undefined
}
