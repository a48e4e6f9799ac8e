import type { Entry } from '../store/record-type.ts'

/** A watcher's record that holds a step's raw output. `learn` needs none of this: its task has no private text. */
export interface QuotingEntry<Data = unknown> extends Entry<Data> {
  quotes: {
    /** The files whose content it may hold, relative to the root or absolute. */
    paths: string[]
    /** The same, for words and globs that may name no file at all. */
    words: string[]
    /** What is stored in its place if one of them is private. */
    otherwise: Data
  }
}
