/** What a command's output says by itself, whatever its exit code. */
export interface OutputReading {
  /**
   * `passed` and `failed` need a tool's own word: its closing line, a diagnostic, an uncaught exception.
   * `ran-nothing` is a test runner that found no test. Stray error text beside a passing closing line is `passed`.
   */
  verdict: 'passed' | 'failed' | 'ran-nothing' | 'unknown'
  /** From the runner's closing line. */
  tests?: { passed: number; failed: number; skipped: number }
  /** Ids as the runner prints them, the same from run to run. A file or package that could not load is one too. */
  failedTests: string[]
  /** For each, its own error, and the test file in that error's stack. */
  placeOfTest?: Map<string, Record<'package' | 'file', string | undefined> & { error: ErrorSignature | undefined }>
  /** Distinct errors, the most telling first. With no known tool, the likeliest error line. */
  errors: ErrorSignature[]
  /** All that compilers and linters found, warnings too, in the order printed. */
  diagnostics: Diagnostic[]
  /** The tools' own counts, which also cover what a pipe cut off. */
  problems?: Problems
  /** Whether a formatter or fixer says that it rewrote files. */
  rewroteFiles?: boolean
}

export interface Problems {
  errors: number
  warnings: number
  /** The rules that the count names. */
  rules: string[]
}

export interface Diagnostic {
  tool: string
  /** `errcheck`, `gosec/G104`, `TS2352`. Where the tool gives no id: `compile`, `parse` or `format`. */
  rule: string
  /** Empty where it was cut off. */
  file: string
  /** The package that `file` starts from, while its folder is not known. */
  package?: string | undefined
  line?: number
  /** Without its place, level and rule, and without line numbers. */
  message: string
  severity: 'error' | 'warning'
  /** Whether a linter or formatter found it, and not a compiler. */
  isStyle: boolean
  /** The line of code, where the tool shows it. */
  source?: string
}

export interface ErrorSignature {
  /** The row that read it: `pytest`, `tsc`, `shell`, or `unknown`. */
  tool: string
  /** The class of diagnostic, free of files and names: `TypeError`, `TS2345`, `format`, `command-not-found`. */
  category: string
  /** The error's own line, uncut. */
  message: string
  /** Category and message without what varies between runs: folders, positions, times, counts, memory addresses. */
  key: string
  /** Files in its stack or diagnostic, as printed, the innermost first, without those of installed libraries. */
  files: string[]
  /** The innermost function or test in the stack. */
  symbol?: string
  /** The program, module, script or path that was not found, or the word that was refused. */
  missing?: string
  /** The program that refused, where the line names it. */
  program?: string
  /**
   * `launch`: the command could not start its job (not found, not executable, unknown subcommand, flag, script,
   * path or remote object).
   * `environment`: a module, dependency, generated file, setting or service is missing.
   * `style`: a formatter's or linter's finding. `code`: all else.
   */
  nature: 'launch' | 'environment' | 'style' | 'code'
  /** Whether the key names something particular. `SyntaxError: invalid syntax` and `assert 1 == 2` do not. */
  distinctive: boolean
}
