/** What a command's output says by itself, whatever its exit code. */
export interface OutputReading {
  /**
   * `passed` and `failed` need a tool's own word: its closing line, a diagnostic, an uncaught exception.
   * `ran-nothing` is a test runner that found no test. Stray error text beside a passing closing line is `passed`.
   */
  verdict: 'passed' | 'failed' | 'ran-nothing' | 'unknown'
  /** From the runner's closing line. */
  tests?: { passed: number; failed: number; skipped: number }
  /** Ids as the runner prints them, the same from run to run. */
  failedTests: string[]
  passedTests: string[]
  /** Distinct errors, the most telling first. With no known tool, the likeliest error line. */
  errors: ErrorSignature[]
  /** Whether a formatter or fixer says that it rewrote files. */
  rewroteFiles?: boolean
}

export interface ErrorSignature {
  /** The row that read it: `pytest`, `tsc`, `shell`, or `unknown`. */
  tool: string
  /** The class of diagnostic, free of files and names: `TypeError`, `TS2345`, `format`, `command-not-found`. */
  category: string
  /** The error's own line, uncut. */
  message: string
  /** Category and message without what varies between runs: paths, positions, times, addresses. */
  key: string
  /** Files in its stack or diagnostic, as printed, the innermost first, without those of installed libraries. */
  files: string[]
  /** The innermost function or test in the stack. */
  symbol?: string
  /** The program, module or script that was not found. */
  missing?: string
  /**
   * `launch`: the command could not start its job (not found, not executable, unknown subcommand, flag or script).
   * `environment`: a module, dependency, generated file, setting or service is missing.
   * `style`: a formatter's or linter's finding. `code`: all else.
   */
  nature: 'launch' | 'environment' | 'style' | 'code'
  /** Whether the key names something particular. `SyntaxError: invalid syntax` and `assert 1 == 2` do not. */
  distinctive: boolean
}
