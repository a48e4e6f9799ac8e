import type { Hunk, ShellEnd } from '../sessions/types.ts'
import type { Command } from './command/command.ts'
import type { Program } from './command/plan.ts'
import type { OutputReading } from './output/types.ts'

/** One thing that a step did. A shell step can do several. Paths are relative to the root, or absolute outside it. */
export type Effect = Read | Change | Copy | Run | TreeMove

export interface Read {
  is: 'read'
  path: string
  shown: string
}

export interface Change {
  is: 'change'
  path: string
  op: 'create' | 'overwrite' | 'update' | 'delete'
  /** `command` is a program whose edits follow from running it again: a formatter or a generator. */
  by: 'tool' | 'shell' | 'script' | 'command'
  /** Empty where the log does not show them. */
  hunks: Hunk[]
  /** Whether the hunks are patterns, not the text itself. */
  approximate?: boolean
  /** The `sed` program or helper script behind the change. */
  recipe?: string
  /** Files that the task wrote only to make this change. */
  helpers?: string[]
  /** Whether Git tracked the file, where that was seen. */
  tracked?: boolean | undefined
  /** Whether the hunks were seen on disk. */
  exact?: boolean
  recursive?: boolean
}

export interface Copy {
  is: 'copy'
  from: string
  to: string
  move: boolean
}

/** `none` is neither a pass nor a failure: unfinished, hidden, or no test ran. */
export type Outcome = 'passed' | 'failed' | 'none'

export interface Run {
  is: 'run'
  command: Command
  /** Its place among the programs of its line. */
  program: number
  outcome: Outcome
  /** Of a line with several commands, the part that is this one's. */
  reading: OutputReading
  /** Whether there is evidence that it changed files, packages or services. Only such a run can mend a failure. */
  changedState: boolean
  /** Whether a pipe may have hidden some of its output. */
  filtered: boolean
  /** Tells whether two runs printed the same. */
  outputDigest: string
  /** Whether it runs code that the task wrote for the moment. */
  scratch: boolean
  /** Whether a script that exited 0 reports a failure in its own words. */
  alarming?: boolean
}

/** `shift` is Git moving the tree, as in a pull or a switch. `unseen` may write files that the log does not name. */
export interface TreeMove {
  is: 'tree'
  op: 'stash' | 'unstash' | 'restore' | 'commit' | 'shift' | 'unseen'
  /** What a restore or a stash covers; the root is the empty path. */
  paths: string[]
}

/** A step, reduced to what learning needs. */
export interface AnalysedStep {
  n: number
  callId: string
  time: number
  /** The command, or the tool and its path. */
  label: string
  /** The size of its input and output, in characters. */
  size: number
  effects: Effect[]
  shell?: ShellCall
  lookups?: Lookups | undefined
  /** The ignored files and folders that it was seen to write. */
  wroteIgnored?: string[] | undefined
  /** By the clock that also stamps files. Only a running session knows. */
  endedAt?: number
}

/** A command line as a whole, whether or not its programs have effects. */
export interface ShellCall {
  /** As typed. */
  text: string
  dialect: 'bash' | 'pwsh'
  /** Whether the shell keeps its variables for the next line. */
  persistent: boolean
  /** What earlier lines activated in such a shell. */
  activations: Program[]
  /** Where the line began. */
  folder: string
  /** Where an earlier `cd` went, while the log does not show whether this shell keeps one. */
  otherFolder?: string | undefined
  /** All that it starts, `cd` and filters too. Empty for a line that cannot be read with certainty. */
  programs: Program[]
  end: ShellEnd
  output: string
  /** Of the whole output. It is read on first use. */
  readonly reading: OutputReading
}

/** The paths that a read, a search or a listing dealt with. */
export interface Lookups {
  /** Asked for, and said not to exist. */
  missing: string[]
  /** Asked for, and there. */
  found: string[]
  /** Named in the results. They are read anew on each use. */
  readonly shown: string[]
}

export function pathsChangedBy({ effects }: AnalysedStep): string[] {
  return effects.flatMap(effect => (effect.is === 'change' ? [effect.path] : []))
}
