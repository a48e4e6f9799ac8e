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

export interface JsonOption {
  json?: boolean
}
