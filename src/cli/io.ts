import { plural } from '../base/text.ts'
import type { Memory } from '../engine/memory.ts'

/** Where a command runs and speaks. The terminal and DSH's `/tmem` each supply one. */
export interface Io {
  cwd: string
  /** One or more lines of the result. */
  out(text: string): void
  /** Progress or a remark, kept out of the result. */
  note(text: string): void
  /** Reports one fault and makes the exit status non-zero, while the command goes on. */
  fail(text: string): void
  /** Asks a yes-or-no question; absent where nobody can answer. */
  confirm?: ((question: string) => Promise<boolean>) | undefined
}

/** What each command is given, before its arguments and options. */
export interface Cli extends Io {
  json: boolean
  /** Prints data as JSON, or as the lines that `render` makes of it. */
  show<Data>(data: Data, render: (data: Data) => string[]): void
}

export interface MemoryCli extends Cli {
  memory: Memory
  /** A path as the user typed it, as the repository names it. */
  pathOf(typed: string): string
}

/** Rows as aligned columns. The last column is not padded, so it may hold text of any width. */
export function columns(rows: string[][]): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map(row => row[column]?.length ?? 0))) ?? []
  return rows.map(row => row.map((cell, i) => (i < row.length - 1 ? cell.padEnd(widths[i] ?? 0) : cell)).join('  '))
}

export function withdrawalLines(count: number): string[] {
  if (count === 0) return []
  return [
    `Withdrew ${plural(count, 'record')} in .tmem/shared/; commit that to tell your team. Git's history keeps what was shared.`,
  ]
}
